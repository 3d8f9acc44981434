#include "wasm/results.h"

#include <emscripten/bind.h>

namespace sotto {
namespace {

using emscripten::val;

val to_javascript(const Candidate& candidate, bool chosen) {
  constexpr std::array kRounds = {"refused", "screened", "final"};
  val features = val::object();
  for (size_t i = 0; i < kFeatureCount; ++i) features.set(kFeatureNames[i].name, candidate.features[i]);
  val one = val::object();
  one.set("text", candidate.text);
  one.set("origin", candidate.origin);
  one.set("round", kRounds.at(candidate.round));
  one.set("score", candidate.score);
  one.set("chosen", chosen);
  one.set("features", features);
  return one;
}

val to_javascript(const Explanation& explanation) {
  val candidates = val::array();
  for (const Candidate& candidate : explanation.candidates) {
    candidates.call<void>("push", to_javascript(candidate, &candidate == explanation.candidates.data()));
  }
  val evidence = val::object();
  for (size_t i = 0; i < kEvidenceCount; ++i) evidence.set(kEvidenceNames[i], explanation.evidence[i]);
  val one = val::object();
  one.set("source", explanation.source);
  one.set("reason", explanation.reason);
  one.set("candidates", candidates);
  one.set("evidence", evidence);
  return one;
}

}  // namespace

val to_javascript(const Result& result, bool explain) {
  val one = val::object();
  one.set("text", result.text);
  one.set("confidence", result.confidence);
  one.set("tokens", result.tokens.size());
  one.set("warnings", val::array(warning_names(result.warnings)));
  one.set("alternatives", val::array(result.alternatives()));
  if (!explain) return one;
  val sentences = val::array();
  for (const Explanation& explanation : result.explanations) sentences.call<void>("push", to_javascript(explanation));
  one.set("explanation", sentences);
  return one;
}

val to_javascript(const Score& score) {
  val one = val::object();
  one.set("logProbability", score.log_probability);
  one.set("tokens", score.tokens);
  one.set("pieces", val::array(score.pieces));
  return one;
}

val to_javascript(const Example& example) {
  val one = val::object();
  one.set("text", example.text);
  one.set("ids", val::array(example.input));
  if (!example.labels.empty()) one.set("labels", val::array(example.labels));
  return one;
}

}  // namespace sotto

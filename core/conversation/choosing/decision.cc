#include "core/conversation/choosing/decision.h"

#include <algorithm>
#include <cmath>

#include "core/rerank/exchange.h"

namespace sotto {
namespace {

/// How far an alternative may fall behind the choice, forward or in reverse, in nats.
constexpr float kMostRegret = 3;
// In bytes.
constexpr float kShortMessage = 5;
constexpr float kLongMessage = 100;

bool means_the_same(const Candidate& other, const Candidate& chosen) {
  const auto loss = [&](Feature feature) { return chosen.features[feature] - other.features[feature]; };
  // A word of the conversation was tried because it may be the right one. If it lost, it is that of another thing.
  const bool has_tried_word = loss(kEcho) < 0 || loss(kProduct) < 0;
  return other.round != Candidate::kRefused && !has_tried_word && loss(kFaults) >= 0 && loss(kModel) < kMostRegret &&
         (other.round != Candidate::kFinal || loss(kReverse) < kMostRegret);
}

}  // namespace

Evidences evidence_of(const Attempt& attempt, const Candidate& chosen, std::string_view message) {
  const float bytes = std::clamp(static_cast<float>(message.size()), kShortMessage, kLongMessage);
  const float sureness = attempt.hypothesis.mean_log_probability();
  Evidences evidence;
  evidence[kBias] = 1;
  evidence[kSureness] = sureness;
  evidence[kSurenessBack] = chosen.sureness_back.value_or(sureness);
  evidence[kProbability] = std::exp(attempt.hypothesis.log_probability);
  evidence[kBrevity] = std::log(kLongMessage / bytes) / std::log(kLongMessage / kShortMessage);
  evidence[kFaulty] = static_cast<float>(attempt.faults() > 0);
  evidence[kAgreement] = chosen.agreement;
  return evidence;
}

std::vector<Alternative> alternatives_in(std::span<const Candidate> pool, std::span<const size_t> order,
                                         const Language& language) {
  std::vector<Alternative> alternatives;
  if (order.size() == 1) return alternatives;
  const Candidate& chosen = pool[order[0]];
  std::vector<std::vector<std::string>> offered = {content_words(chosen.written, language)};
  for (const size_t index : order.subspan(1)) {
    const Candidate& other = pool[index];
    if (alternatives.size() == kMaxAlternatives || !means_the_same(other, chosen)) continue;
    // Order, endings and small words are no real difference.
    std::vector<std::string> words = content_words(other.written, language);
    const auto is_alike = [&](const auto& known) { return known.size() == words.size() && has_words(words, known); };
    if (std::ranges::any_of(offered, is_alike)) continue;
    offered.push_back(std::move(words));
    alternatives.push_back({other.text, chosen.features[kModel] - other.features[kModel]});
  }
  return alternatives;
}

Decision remembered(std::string_view source, const std::string& translation) {
  return {
      .attempt = {translation},
      .explanation = {std::string(source), "It is an approved translation.", {{translation, translation, "memory"}}}};
}

}  // namespace sotto

#include "core/conversation/attempts.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "core/search/insertion.h"
#include "core/text/sentences.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr size_t kSecondBeam = 3;
/// Unless the first attempt ran away, another replaces it only if it is at most this much less likely, in nats a token.
constexpr float kMargin = 0.5F;
constexpr size_t kLeastWordsToHalve = 6;

/// For each draft, the hypotheses of a beam, best first. The best has every stand-in.
std::vector<std::vector<Attempt>> decode(const DirectedModel& model, std::span<const Draft* const> drafts,
                                         size_t beam) {
  std::vector<Tokens> sources;
  std::vector<Start> starts;
  for (const Draft* draft : drafts) {
    starts.push_back({sources.size(), length_limit(model.architecture(), draft->source()), draft});
    sources.push_back(draft->source());
  }
  const std::unique_ptr<Decoder> decoder = model.model().network().encode(sources);
  std::vector<std::vector<Hypothesis>> found = beam_search(*decoder, model.architecture(), starts, beam);

  std::vector<std::vector<Attempt>> attempts(drafts.size());
  for (size_t d = 0; d < drafts.size(); ++d) {
    found[d][0] = insert_missing(*decoder, model.architecture(), starts[d], std::move(found[d][0]));
    for (Hypothesis& hypothesis : found[d]) attempts[d].push_back(drafts[d]->read(std::move(hypothesis)));
  }
  return attempts;
}

class Judge {
 public:
  /// A name or "OK" is its own translation. A sentence with a word that only the source language has is not.
  Judge(const Masked& sentence, const DirectedModel& model) {
    for (const std::string_view word : split_words(sentence.text)) {
      const std::string folded = fold(word);
      must_change_ |= model.from().language.common.contains(folded) && !model.to().language.common.contains(folded);
    }
  }

  bool is_untranslated(const Attempt& attempt) const { return attempt.copy && must_change_; }
  int faults(const Attempt& attempt) const {
    return attempt.runaway ? 9 : std::popcount(attempt.warnings) + is_untranslated(attempt) + attempt.lost_question;
  }

  void keep_better(Attempt& best, Attempt other) const {
    const float gain = other.hypothesis.mean_log_probability() - best.hypothesis.mean_log_probability();
    if (faults(other) < faults(best) && (best.runaway || gain > -kMargin)) best = std::move(other);
  }

 private:
  bool must_change_ = false;
};

Attempt improve(const DirectedModel& model, const Draft& draft, Attempt best, bool may_halve);

/// Nothing if the sentence is too short.
std::optional<Attempt> in_halves(const DirectedModel& model, const Masked& sentence) {
  if (split_words(sentence.text).size() < kLeastWordsToHalve) return std::nullopt;
  std::vector<Draft> halves;
  split_long(sentence.text, model.from().language, [&](std::string_view part) {
    return part.size() < sentence.text.size() && (halves.emplace_back(sentence.slice(part), model), true);
  });
  if (halves.size() != 2) return std::nullopt;

  Attempt whole;
  for (const Draft& half : halves) {
    const Attempt part = improve(model, half, decode(model, {{&half}}, 1)[0][0], false);
    whole.text += whole.text.empty() || !model.to().language.spaces ? part.text : ' ' + part.text;
    whole.hypothesis.tokens.insert(whole.hypothesis.tokens.end(), part.hypothesis.tokens.begin(),
                                   part.hypothesis.tokens.end());
    whole.hypothesis.log_probability += part.hypothesis.log_probability;
    whole.warnings |= part.warnings;
    whole.lost_question = part.lost_question;
  }
  return whole;
}

Attempt improve(const DirectedModel& model, const Draft& draft, Attempt best, bool may_halve) {
  if (!best.runaway && !best.copy && !best.lost_question && best.warnings == 0) return best;
  const Judge judge(draft.sentence(), model);
  if (judge.faults(best) == 0) return best;

  Draft same = draft;
  Draft marked(draft.sentence(), model, '.');
  std::vector<const Draft*> drafts = {&same};
  if (marked.source() != same.source()) drafts.push_back(&marked);
  same.forbid_repeats();
  marked.forbid_repeats();
  for (std::vector<Attempt>& attempts : decode(model, drafts, kSecondBeam)) {
    for (Attempt& attempt : attempts) judge.keep_better(best, std::move(attempt));
  }

  if (may_halve && (best.runaway || best.lost_question || (best.warnings & kIncomplete) != 0)) {
    if (std::optional<Attempt> halves = in_halves(model, draft.sentence())) judge.keep_better(best, std::move(*halves));
  }
  if (best.runaway) return {draft.sentence().with(&Span::target), std::move(best.hypothesis), kIncomplete};
  if (judge.is_untranslated(best)) best.warnings |= kIncomplete;
  return best;
}

}  // namespace

std::vector<Attempt> translate_drafts(const DirectedModel& model, std::span<const Draft* const> drafts, size_t beam) {
  std::vector<Attempt> results;
  for (std::vector<Attempt>& first : decode(model, drafts, beam)) {
    results.push_back(improve(model, *drafts[results.size()], std::move(first[0]), true));
  }
  return results;
}

}  // namespace sotto

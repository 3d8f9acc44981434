#include "core/conversation/attempts.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <optional>

#include "core/search/insertion.h"
#include "core/text/sentences.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr size_t kSecondBeam = 3;
/// Unless the first attempt ran away, another replaces it only if it is at most this much less likely, in nats a token.
constexpr float kMargin = 0.5F;
constexpr float kMarginOverCopy = 1.2F;  ///< Copying is what a model is surest of.
/// A source that repeats three tokens more often is not worth a second attempt.
constexpr size_t kMostRepeatsOfProse = 4;
constexpr size_t kLeastWordsToHalve = 6;

/// A model that is this unsure of each token knows nothing about the sentence, and gets no second attempt.
bool is_guess(const Hypothesis& hypothesis) { return hypothesis.mean_log_probability() < std::log(0.2F); }

/// For each draft, the hypotheses of a beam, best first. What the best lacks is inserted.
std::vector<std::vector<Attempt>> decode(const DirectedModel& model, std::span<const Draft* const> drafts,
                                         size_t beam) {
  std::vector<Tokens> sources;
  std::vector<Start> starts;
  for (const Draft* draft : drafts) {
    starts.push_back({sources.size(), length_limit(model.architecture(), draft->source()), draft});
    sources.push_back(draft->input());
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

int count_faults(const Attempt& attempt) {
  constexpr int kWorst = 9;
  return attempt.runaway ? kWorst
                         : std::popcount(attempt.warnings) + (attempt.copy || attempt.untranslated) +
                               attempt.lost_question + attempt.doubtful;
}

void keep_better(Attempt& best, Attempt other) {
  const float gain = other.hypothesis.mean_log_probability() - best.hypothesis.mean_log_probability();
  const float margin = best.untranslated ? kMarginOverCopy : kMargin;
  if (count_faults(other) < count_faults(best) && (best.runaway || gain > -margin)) best = std::move(other);
}

Attempt improve(const DirectedModel& model, const Draft& draft, Attempt best, bool may_halve);

/// Nothing if the sentence is too short.
std::optional<Attempt> in_halves(const DirectedModel& model, const Draft& draft) {
  const Masked& sentence = draft.sentence();
  if (split_words(sentence.text).size() < kLeastWordsToHalve) return std::nullopt;
  std::vector<Draft> halves;
  split_long(sentence.text, model.from().language, [&](std::string_view part) {
    return part.size() < sentence.text.size() &&
           (halves.emplace_back(sentence.slice(part), model, draft.context()), true);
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

Attempt try_other_ways(const DirectedModel& model, const Draft& first, Attempt best, bool may_halve) {
  std::deque<Draft> worded;
  std::vector<const Draft*> drafts;
  for (const Wording& wording : {Wording{}, Wording{.mark = '.'}, Wording{.recased = false}}) {
    Draft& draft = worded.emplace_back(first.sentence(), model, first.context(), wording);
    draft.make_strict();
    const auto is_same = [&](const Draft* other) { return other->source() == draft.source(); };
    if (std::ranges::none_of(drafts, is_same)) drafts.push_back(&draft);
  }
  std::vector<Attempt> others;
  for (std::vector<Attempt>& beam : decode(model, drafts, kSecondBeam))
    std::ranges::move(beam, std::back_inserter(others));
  std::ranges::stable_sort(others, std::greater(),
                           [](const Attempt& one) { return one.hypothesis.mean_log_probability(); });
  for (Attempt& other : others) keep_better(best, std::move(other));

  if (may_halve && (best.runaway || best.lost_question || (best.warnings & kIncomplete) != 0)) {
    if (std::optional<Attempt> halves = in_halves(model, first)) keep_better(best, std::move(*halves));
  }
  return best;
}

Attempt improve(const DirectedModel& model, const Draft& draft, Attempt best, bool may_halve) {
  if (count_faults(best) == 0) return best;
  const bool is_prose = draft.source_repeats() <= kMostRepeatsOfProse;
  if (is_prose && !is_guess(best.hypothesis)) best = try_other_ways(model, draft, std::move(best), may_halve);
  if (best.runaway) return {draft.sentence().with(&Span::target), std::move(best.hypothesis), kIncomplete};
  if (best.untranslated) best.warnings |= kIncomplete;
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

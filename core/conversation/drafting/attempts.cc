#include "core/conversation/drafting/attempts.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>

#include "core/search/insertion.h"
#include "core/search/shared_decoder.h"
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

/// A model that is less sure of each token knows nothing about the sentence.
constexpr float kGuess = 0.2F;

void keep_better(Attempt& best, Attempt other) {
  const float gain = other.hypothesis.mean_log_probability() - best.hypothesis.mean_log_probability();
  const float margin = best.untranslated ? kMarginOverCopy : kMargin;
  if (count_faults(other) < count_faults(best) && (best.runaway || gain > -margin)) best = std::move(other);
}

Attempt improve(const Draft& draft, Attempt best, bool may_halve);

/// Nothing if the sentence is too short.
std::optional<Attempt> in_halves(const Draft& draft) {
  const DirectedModel& model = draft.model();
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
    const Attempt part = improve(half, Search({{&half}}, {}).attempts[0][0], false);
    whole.text += whole.text.empty() || !model.to().language.spaces ? part.text : ' ' + part.text;
    whole.hypothesis.tokens.insert(whole.hypothesis.tokens.end(), part.hypothesis.tokens.begin(),
                                   part.hypothesis.tokens.end());
    whole.hypothesis.log_probability += part.hypothesis.log_probability;
    whole.warnings |= part.warnings;
    whole.lost_question = part.lost_question;
  }
  return whole;
}

Attempt try_other_ways(const Draft& first, Attempt best, bool may_halve) {
  std::deque<Draft> worded;
  std::vector<const Draft*> drafts;
  for (const Wording& wording : {Wording{}, Wording{.mark = '.'}, Wording{.recased = false}}) {
    Draft& draft = worded.emplace_back(first.sentence(), first.model(), first.context(), wording);
    draft.make_strict();
    const auto is_same = [&](const Draft* other) { return other->source() == draft.source(); };
    if (std::ranges::none_of(drafts, is_same)) drafts.push_back(&draft);
  }
  std::vector<Attempt> others;
  Search search(drafts, {kSecondBeam});
  for (std::vector<Attempt>& beam : search.attempts) std::ranges::move(beam, std::back_inserter(others));
  std::ranges::stable_sort(others, std::greater(),
                           [](const Attempt& one) { return one.hypothesis.mean_log_probability(); });
  for (Attempt& other : others) keep_better(best, std::move(other));

  if (may_halve && (best.runaway || best.lost_question || (best.warnings & kIncomplete) != 0)) {
    if (std::optional<Attempt> halves = in_halves(first)) keep_better(best, std::move(*halves));
  }
  return best;
}

Attempt improve(const Draft& draft, Attempt best, bool may_halve) {
  if (count_faults(best) == 0) return best;
  if (is_worth_retrying(draft, best)) best = try_other_ways(draft, std::move(best), may_halve);
  if (best.runaway) {
    best = {
        .text = draft.sentence().with(&Span::target), .hypothesis = std::move(best.hypothesis), .untranslated = true};
  }
  if (best.untranslated) best.warnings |= kIncomplete;
  return best;
}

}  // namespace

Search::Search(std::span<const Draft* const> drafts, Beam beam, bool keep_prefixes) {
  if (drafts.empty()) return;
  const DirectedModel& model = drafts[0]->model();
  std::vector<Tokens> sources;
  for (const Draft* draft : drafts) {
    starts.push_back({sources.size(), length_limit(model.architecture(), draft->source()), draft});
    sources.push_back(draft->input());
  }
  decoder = model.model().network().encode(sources);
  if (keep_prefixes) decoder = std::make_unique<SharedDecoder>(std::move(decoder));
  std::vector<std::vector<Hypothesis>> found = beam_search(*decoder, model.architecture(), starts, beam);

  attempts.resize(drafts.size());
  for (size_t d = 0; d < drafts.size(); ++d) {
    found[d][0] = insert_missing(*decoder, model.architecture(), starts[d], std::move(found[d][0]));
    for (Hypothesis& hypothesis : found[d]) attempts[d].push_back(drafts[d]->read(std::move(hypothesis)));
  }
}

bool is_worth_retrying(const Draft& draft, const Attempt& attempt) {
  return draft.source_repeats() <= kMostRepeatsOfProse && attempt.hypothesis.mean_log_probability() >= std::log(kGuess);
}

Attempt improve(const Draft& draft, Attempt first) { return improve(draft, std::move(first), true); }

}  // namespace sotto

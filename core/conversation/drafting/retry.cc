#include "core/conversation/drafting/retry.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>

#include "core/conversation/drafting/search.h"
#include "core/text/repeats.h"
#include "core/text/sentences.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr size_t kSecondBeam = 3;
/// Unless the first attempt ran away, another replaces it only if it is at most this much less likely, in nats a token.
constexpr float kMargin = 0.5F;
constexpr float kMarginOverCopy = 1.2F;  ///< Copying is what a model is surest of.
/// Repeats are counted in runs of this many tokens.
constexpr size_t kRunTokens = 3;
/// A source that repeats a run more often is not worth a second attempt.
constexpr size_t kMostRepeatsOfProse = 4;
constexpr size_t kLeastWordsToHalve = 6;

/// A model that is less sure of each token knows nothing about the sentence.
constexpr float kGuess = 0.2F;

size_t source_repeats(const Draft& draft) { return most_repeats<Token>(draft.source(), kRunTokens); }

/// Whether the last of `tokens` begins or ends one of the source language's common words.
bool has_source_word(const Draft& draft, std::span<const Token> tokens) {
  const DirectedModel& model = draft.model();
  if (tokens.back() != model.architecture().end_token && !draft.is_boundary(tokens.back())) return false;
  const auto is_source_word = [&](std::string_view text) {
    return lean_towards(model.from().language, model.to().language, folded_words(text)) > 0;
  };
  // A piece of a few letters is as likely to begin a word of the target language, so that word is judged at its end.
  const std::string piece = model.to().vocabulary.piece(tokens.back());
  const std::string before = draft.text_of(tokens.first(tokens.size() - 1));
  return (piece.size() > 3 && is_source_word(piece)) ||
         is_source_word(std::string_view(before).substr(before.rfind(' ') + 1));
}

/// The model may not repeat itself more than the source does, nor write the source language's common words.
Stricter strictly(const Draft& draft) {
  return {draft, [&draft, most = source_repeats(draft)](std::span<const Token> tokens) {
            const bool repeats = tokens.size() > kRunTokens && count_runs(tokens, tokens.last(kRunTokens)) > most;
            return !repeats && !has_source_word(draft, tokens);
          }};
}

void keep_better(Attempt& best, Attempt other) {
  const float gain = other.hypothesis.mean_log_probability() - best.hypothesis.mean_log_probability();
  const float margin = best.untranslated ? kMarginOverCopy : kMargin;
  if (other.faults() < best.faults() && (best.runaway || gain > -margin)) best = std::move(other);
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
    const Attempt part = improve(half, search({{&half}})[0].attempts[0], false);
    const char* space = whole.text.empty() || !model.to().language.spaces ? "" : " ";
    whole.text += space + part.text;
    whole.written += space + part.written;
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
  std::vector<Stricter> constraints;
  for (const Wording& wording : {Wording{}, Wording{.mark = '.'}, Wording{.recased = false}}) {
    const Draft& draft = worded.emplace_back(first.sentence(), first.model(), first.context(), wording);
    if (std::ranges::any_of(drafts, [&](const Draft* other) { return other->source() == draft.source(); })) continue;
    drafts.push_back(&draft);
    constraints.push_back(strictly(draft));
  }
  std::vector<Attempt> others;
  for (Searched& found : search(drafts, {.beam = {kSecondBeam}, .constraints = constraints})) {
    std::ranges::move(found.attempts, std::back_inserter(others));
  }
  std::ranges::stable_sort(others, std::greater(),
                           [](const Attempt& one) { return one.hypothesis.mean_log_probability(); });
  for (Attempt& other : others) keep_better(best, std::move(other));

  if (may_halve && (best.runaway || best.lost_question || (best.warnings & kIncomplete) != 0)) {
    if (std::optional<Attempt> halves = in_halves(first)) keep_better(best, std::move(*halves));
  }
  return best;
}

Attempt improve(const Draft& draft, Attempt best, bool may_halve) {
  if (best.faults() == 0) return best;
  if (is_worth_retrying(draft, best)) best = try_other_ways(draft, std::move(best), may_halve);
  if (best.runaway) {
    best = {draft.sentence().with(&Span::target), std::move(best.hypothesis), std::move(best.written)};
    best.untranslated = true;
  }
  if (best.untranslated) best.warnings |= kIncomplete;
  return best;
}

}  // namespace

bool is_worth_retrying(const Draft& draft, const Attempt& attempt) {
  return source_repeats(draft) <= kMostRepeatsOfProse && attempt.hypothesis.mean_log_probability() >= std::log(kGuess);
}

Attempt improve(const Draft& draft, Attempt first) { return improve(draft, std::move(first), true); }

}  // namespace sotto

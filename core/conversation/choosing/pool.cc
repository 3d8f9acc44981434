#include "core/conversation/choosing/pool.h"

#include <algorithm>

#include "core/conversation/choosing/informal.h"
#include "core/search/insertion.h"
#include "core/search/sampling.h"
#include "core/text/spans.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr size_t kVariantBeam = 4;
constexpr size_t kWordVariants = 2;
// How unlikely a wanted word's first token may be, in nats: if the context asks for that word, and if it only has it.
constexpr float kMostRegretForTerm = 9;
constexpr float kMostRegretForEcho = 3.5F;
/// A shorter start of a word fits too many of them to be worth a try.
constexpr size_t kTellingLetters = 3;
/// Samples times the source's tokens, which bounds the time and the memory of a long sentence.
constexpr size_t kMostSampledTokens = 3000;

uint32_t seed_of(const Tokens& tokens) {
  uint32_t seed = 0;
  for (const Token token : tokens) seed = seed * 31 + static_cast<uint32_t>(token);
  return seed;
}

}  // namespace

void Pool::add(Attempt attempt, const char* origin, size_t draws) {
  if (!attempts_.empty() && loses_more(attempt, attempts_[0])) return;
  const auto same = std::ranges::find(candidates_, attempt.text, &Candidate::text);
  if (same != candidates_.end()) {
    same->draws += draws;
    return;
  }
  Candidate& candidate =
      candidates_.emplace_back(attempt.text, draft_.text_of(attempt.hypothesis.tokens), origin, draws);
  candidate.features[kModel] = attempt.hypothesis.log_probability;
  candidate.features[kFaults] = static_cast<float>(count_faults(attempt));
  attempts_.push_back(std::move(attempt));
}

void Pool::add_text(std::string_view translation, const char* origin, bool binding) {
  const DirectedModel& model = draft_.model();
  Tokens tokens =
      draft_.labels(mask(translation, {model.to().language, model.from().language, &model.to().vocabulary}));
  if (tokens.empty() && !binding) return;
  if (tokens.empty()) tokens = within_limit(model.target_tokens(translation));
  const Hypothesis scored = Path(*decoder_, architecture(), start_, tokens).hypothesis();
  add(binding ? Attempt{std::string(translation), scored} : draft_.read(scored), origin);
}

Hypothesis Pool::add_beam(const Start& start, const char* origin) {
  std::vector<Hypothesis> found = std::move(beam_search(*decoder_, architecture(), {{start}}, {kVariantBeam})[0]);
  found[0] = insert_missing(*decoder_, architecture(), start, std::move(found[0]));
  for (const Hypothesis& hypothesis : found) add(draft_.read(hypothesis), origin);
  return found[0];
}

void Pool::finish(std::span<const Start> starts, std::span<const char* const> origins) {
  std::vector<std::vector<Hypothesis>> found = beam_search(*decoder_, architecture(), starts, {});
  for (size_t i = 0; i < found.size(); ++i) add(draft_.read(std::move(found[i][0])), origins[i]);
}

void Pool::vary_address(const AddressWish& wish) {
  if (!wish.is_broken_by(starting_text())) return;
  if (wish.is_informal()) led_ = after_informal_lead(draft_);
  if (led_) std::tie(decoder_, start_.source) = std::pair(led_.get(), 0);
  start_.constraint = &keeping_address_.emplace(draft_, [&](std::string_view text) {
    // After a lead, a model may not see that a sentence begins.
    return wish.is_broken_by(text) || (led_ && capitalise(text) != text);
  });
  Hypothesis kept = add_beam(start_, "address");
  if (wish.is_informal()) {
    if (auto forced = force_informal(draft_, *decoder_, start_, wish, path().hypothesis().tokens)) {
      if (wish.lacks_informal(draft_.text_of(kept.tokens))) kept = *forced;
      add(draft_.read(std::move(*forced)), "address");
    }
  }
  start_from(kept.tokens);
}

void Pool::vary_to_avoid(const TextTest& is_unwanted, const char* origin) {
  const std::span<const Token> tokens = path().hypothesis().tokens;
  const size_t place = draft_.first_unwanted(tokens, is_unwanted);
  if (place == tokens.size()) return;
  // Some pronouns are known for one only by the word after them.
  const size_t word = draft_.word_start(tokens, place);
  const bool is_alone = is_unwanted(draft_.text_of(tokens.subspan(word, place + 1 - word)));
  Start start = path().until(is_alone || word == 0 ? word : draft_.word_start(tokens, word - 1));
  const Avoiding rules(draft_, is_unwanted);
  start.constraint = &rules;
  add_beam(start, origin);
}

void Pool::vary_words(const WordWish& wish, const Coefficients& weights) {
  std::vector<WordWish::Wanted> wanted = wish.missing_from(starting_text());
  std::erase_if(wanted, [&](const WordWish::Wanted& one) { return !weights.uses(one.feature); });
  if (wanted.empty()) return;
  const Side to = draft_.model().to();
  const std::span<const Token> tokens = path().hypothesis().tokens;

  std::vector<Start> starts;
  std::vector<const char*> origins;
  for (const Path::Fork& fork : path().forks(kMostRegretForTerm)) {
    const std::string piece = to.vocabulary.piece(fork.choice.token);
    if (piece.size() < 2 || piece[0] != ' ' || draft_.word_start(tokens, fork.place) != fork.place) continue;
    const std::string folded = fold(piece.substr(1));
    const bool is_capital = !piece.ends_with(folded);
    if (to.language.capital_nouns && !is_capital) continue;
    const auto match = std::ranges::find_if(wanted, [&](const WordWish::Wanted& one) {
      return (one.word.starts_with(folded) || is_same_word(one.word, folded)) &&
             (one.feature == kReaderTerm || folded.size() >= kTellingLetters) &&
             (one.feature != kEcho || fork.regret < kMostRegretForEcho);
    });
    if (match == wanted.end()) continue;

    const std::string rest = draft_.text_of(tokens.subspan(fork.place));
    const std::vector<std::string_view> replaced = split_words(rest);
    if (replaced.empty() || !wish.may_replace(replaced[0])) continue;
    const std::string word = match->word.starts_with(folded) ? match->word : folded;
    const Tokens phrase = to.vocabulary.encode(is_capital ? capitalise(word) : word);
    if (phrase[0] != fork.choice.token) continue;

    const size_t run_up = fork.place == 0 ? 0 : fork.place - draft_.word_start(tokens, fork.place - 1);
    std::optional<Start> start = path().lead_into({{phrase}}, fork.place, run_up);
    if (start && path().hypothesis().log_probability - start->prefix.log_probability < kMostRegretForTerm) {
      starts.push_back(std::move(*start));
      origins.push_back(kFeatureNames[match->feature].name);
    }
    wanted.erase(match);
    if (starts.size() == kWordVariants) break;
  }
  finish(starts, origins);
}

void Pool::vary_at_doubts(size_t count, float most_regret) {
  std::vector<Start> starts;
  for (const Path::Fork& fork : path().forks(most_regret)) {
    if (starts.size() < count && path().allows(fork)) starts.push_back(path().take(fork));
  }
  finish(starts, std::vector<const char*>(starts.size(), "fork"));
}

void Pool::add_samples(size_t count) {
  const SamplingOptions options{.count = std::min(count, kMostSampledTokens / draft_.source().size()),
                                .seed = seed_of(draft_.input())};
  for (Sample& drawn : sample(*decoder_, architecture(), start_, options)) {
    add(draft_.read(std::move(drawn.hypothesis)), "sample", drawn.count);
  }
}

}  // namespace sotto

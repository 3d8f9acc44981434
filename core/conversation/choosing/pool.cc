#include "core/conversation/choosing/pool.h"

#include <algorithm>

#include "core/conversation/choosing/informal.h"
#include "core/conversation/choosing/word_variants.h"
#include "core/search/insertion.h"
#include "core/search/sampling.h"
#include "core/text/spans.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr size_t kVariantBeam = 4;
/// Samples times the source's tokens, which bounds the time and the memory of a long sentence.
constexpr size_t kMostSampledTokens = 3000;

uint32_t seed_of(const Tokens& tokens) {
  uint32_t seed = 0;
  for (const Token token : tokens) seed = seed * 31 + static_cast<uint32_t>(token);
  return seed;
}

}  // namespace

void Pool::add(Attempt attempt, const char* origin, size_t draws) {
  if (!attempts_.empty() && attempt.loses_more_than(attempts_[0])) return;
  const auto same = std::ranges::find(candidates_, attempt.text, &Candidate::text);
  if (same != candidates_.end()) {
    same->draws += draws;
    return;
  }
  Candidate& candidate = candidates_.emplace_back(attempt.text, attempt.written, origin, draws);
  candidate.features[kModel] = attempt.hypothesis.log_probability;
  candidate.features[kFaults] = static_cast<float>(attempt.faults());
  attempts_.push_back(std::move(attempt));
}

void Pool::add_own(std::vector<Attempt> attempts, const char* origin) {
  start_from(attempts[0].hypothesis.tokens);
  for (Attempt& attempt : attempts) add(std::move(attempt), origin);
  own_count_ = candidates_.size();
}

Tokens Pool::labels_for(std::string_view translation) const {
  const DirectedModel& model = draft_.model();
  return draft_.labels(mask(translation, {model.to().language, model.from().language, &model.to().vocabulary}));
}

void Pool::add_given(const std::string& translation) {
  Tokens tokens = within_limit(draft_.model().target_tokens(translation));
  if (Tokens labels = labels_for(translation); !labels.empty()) tokens = std::move(labels);
  // A decoder keeps all that it has scored, which for many long candidates would be more memory than the model's own.
  const std::unique_ptr<Decoder> decoder = draft_.model().network().encode({{draft_.input()}});
  add({translation, Path(*decoder, architecture(), {}, tokens).hypothesis(), draft_.text_of(tokens)}, "given");
}

void Pool::add_remembered(std::string_view translation) {
  const Tokens tokens = labels_for(translation);
  if (!tokens.empty()) add(draft_.read(Path(*decoder_, architecture(), start_, tokens).hypothesis()), "memory");
}

Hypothesis Pool::add_beam(const Start& start, const char* origin) {
  const std::vector<Hypothesis> found = search_and_insert(*decoder_, architecture(), {{start}}, {kVariantBeam})[0];
  for (const Hypothesis& hypothesis : found) add(draft_.read(hypothesis), origin);
  return found[0];
}

void Pool::finish(std::span<const Start> starts, std::span<const char* const> origins) {
  std::vector<std::vector<Hypothesis>> found = beam_search(*decoder_, architecture(), starts, {});
  for (size_t i = 0; i < found.size(); ++i) add(draft_.read(std::move(found[i][0])), origins[i]);
}

void Pool::vary_address(const AddressWish& wish) {
  if (!wish.is_broken_by(draft_.text_of(path().hypothesis().tokens))) return;
  if (wish.is_informal()) led_ = after_informal_lead(draft_);
  if (led_) std::tie(decoder_, start_.source) = std::pair(led_.get(), 0);
  // After a lead, a model may not see that a sentence begins.
  const auto is_unwanted = [&](std::string_view text) {
    return wish.is_broken_by(text) || (led_ && capitalise(text) != text);
  };
  start_.constraint = &keeping_address_.emplace(avoiding(is_unwanted, draft_, draft_));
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
  const size_t place = first_unwanted(is_unwanted, draft_, tokens);
  if (place == tokens.size()) return;
  // Some pronouns are known for one only by the word after them.
  const size_t word = draft_.word_start(tokens, place);
  const bool is_alone = is_unwanted(draft_.text_of(tokens.subspan(word, place + 1 - word)));
  Start start = path().until(is_alone || word == 0 ? word : draft_.word_start(tokens, word - 1));
  const Stricter rules = avoiding(is_unwanted, draft_, *start_.constraint);
  start.constraint = &rules;
  add_beam(start, origin);
}

void Pool::vary_words(const WordWish& wish, const Coefficients& weights) {
  std::vector<Start> starts;
  std::vector<const char*> origins;
  for (auto& [start, feature] : word_variants(draft_, path(), wish, weights)) {
    starts.push_back(std::move(start));
    origins.push_back(kFeatureNames[feature].name);
  }
  finish(starts, origins);
}

void Pool::vary_at_doubts(size_t count, float most_regret) {
  std::vector<Start> starts;
  for (const Path::Fork& fork : path().forks(most_regret)) {
    if (starts.size() == count) break;
    Start start = path().take(fork);
    if (start.allows(architecture(), start.prefix.tokens)) starts.push_back(std::move(start));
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

#include "core/conversation/drafting/shown_context.h"

#include <algorithm>
#include <ranges>

#include "core/text/habits.h"
#include "core/text/spans.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr size_t kCategoryTokens = 16;
constexpr size_t kDescriptionTokens = 24;
/// A turn that is cut shorter than this says nothing.
constexpr size_t kLeastTokens = 3;

bool may_point_back(std::string_view sentence, const Language& language) {
  const auto is_anaphor = [&](std::string_view word) { return language.anaphors.contains(fold(word)); };
  return language.anaphors.empty() || std::ranges::any_of(split_words(sentence), is_anaphor);
}

}  // namespace

ShownContext::ShownContext(const DirectedModel& model, const Context& context)
    : model_(model),
      trained_(model.model().manifest().context),
      window_(trained_.turn == kNoToken ? 0 : std::min(context.window, kMaxTurns)) {
  const Side from = model.from();
  const Language& to = model.to().language;
  if (trained_.informal != kNoToken && to.informal && context.address_for(to).form == Address::kInformal) {
    head_.push_back(trained_.informal);
  }
  if (trained_.category != kNoToken) {
    std::string path;
    for (const std::string_view level : context.category_levels()) (path += path.empty() ? "" : ", ") += level;
    Tokens tokens = from.vocabulary.encode(path.empty() ? start_of(context.product) : path);
    std::erase_if(tokens, [&](Token token) { return from.vocabulary.is_unknown(token); });
    add_to_head(trained_.category, tokens, kCategoryTokens);
  }
  if (trained_.description != kNoToken) {
    add_to_head(trained_.description, encode(context.description, from.language), kDescriptionTokens);
  }

  for (const Turn& turn : context.turns | std::views::reverse | std::views::take(window_)) {
    const Language* language = &Language::of(turn.language);
    // On a route through English, some turns are in a language that this model does not know.
    const bool is_known = language == &from.language || language == &to;
    turns_.push_back({language == &from.language, is_known ? std::string_view(turn.text) : ""});
  }
}

void ShownContext::add_to_head(Token marker, const Tokens& tokens, size_t most) {
  if (tokens.empty()) return;
  head_.push_back(marker);
  std::ranges::copy(tokens | std::views::take(most), std::back_inserter(head_));
}

/// Its words alone: a link or a code would use up the budget, and could be copied into the translation.
Tokens ShownContext::encode(const Masked& text, const Language& language) const {
  if (!has_letter(text.text)) return {};
  const Vocabulary& vocabulary = model_.from().vocabulary;
  const Habits habits(text.text, {language, vocabulary}, true);
  size_t next = 0;
  return vocabulary.encode(any_marker().replace(habits.plain(), [&](const auto&) {
    const Span& span = text.spans[next++];
    static const Pattern name(R"([\p{L}-]{2,30}+ $)");  // "SIM-Karte"
    const bool is_word = span.kind == Span::kTerm || name.at(span.source);
    return is_word && vocabulary.can_write(span.source) ? span.source : " ";
  }));
}

Tokens ShownContext::encode(std::string_view text, const Language& language) const {
  return encode(mask(start_of(text), {language, language, &model_.from().vocabulary}), language);
}

const Tokens& ShownContext::tokens_of(const Said& said) const {
  if (!said.tokens) said.tokens = encode(said.text, (said.by_writer ? model_.from() : model_.to()).language);
  return *said.tokens;
}

void ShownContext::add(const Masked& sentence) {
  if (window_ == 0) return;
  turns_.push_front({true, {}, encode(sentence, model_.from().language)});
  if (turns_.size() > window_) turns_.pop_back();
}

Tokens ShownContext::tokens(std::string_view sentence) const {
  if (turns_.empty()) return head_;
  // Each token costs the encoder as much as one of the sentence, so the whole budget goes only to a pronoun.
  const bool points_back = may_point_back(sentence, model_.from().language);
  size_t left = points_back ? trained_.turn_tokens : trained_.turn_tokens * 2 / 5;
  std::vector<size_t> shown(turns_.size());  // Of each turn's tokens, with its marker.
  const auto allot = [&](bool to_writer, size_t most) {
    for (size_t i = 0; i < turns_.size() && most > kLeastTokens; ++i) {
      if (turns_[i].by_writer != to_writer || tokens_of(turns_[i]).empty()) continue;
      const size_t count = std::min(tokens_of(turns_[i]).size() + 1 - shown[i], most);
      shown[i] += count;
      most -= count;
      left -= count;
    }
  };
  // The reader's turns have the words and genders that the translation must fit, so they are served first. Some room is
  // kept for the writer's, where a pronoun may mean what they named.
  if (points_back) allot(true, left / 3);
  allot(false, left);
  allot(true, left);

  Tokens tokens = head_;
  for (size_t i = 0; i < turns_.size(); ++i) {
    if (shown[i] == 0) continue;
    tokens.push_back(trained_.turn);
    std::ranges::copy(tokens_of(turns_[i]) | std::views::take(shown[i] - 1), std::back_inserter(tokens));
  }
  return tokens;
}

}  // namespace sotto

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
    : model_(model), trained_(model.trained_context()), window_(trained_.turn == kNoToken ? 0 : context.turn_limit()) {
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

  if (window_ == 0) return;
  for (const Turn& turn : context.recent_turns()) {
    const Language* language = &Language::of(turn.language);
    // On a route through English, some turns are in a language that this model does not know.
    const bool is_known = language == &from.language || language == &to;
    turns_.push_front({language == &from.language, std::string(is_known ? start_of(turn.text) : "")});
  }
}

void ShownContext::add_to_head(Token marker, const Tokens& tokens, size_t most) {
  if (tokens.empty()) return;
  head_.push_back(marker);
  std::ranges::copy(tokens | std::views::take(most), std::back_inserter(head_));
}

/// Its words alone: a link or a code would use up the budget, and could be copied into the translation.
Tokens ShownContext::encode(std::string_view typed, const Language& language) const {
  const Vocabulary& vocabulary = model_.from().vocabulary;
  const Masked text = mask(start_of(typed), {language, language, &vocabulary});
  if (!has_letter(text.text)) return {};
  const Habits habits(text.text, {language, vocabulary}, true);
  size_t next = 0;
  return vocabulary.encode(any_marker().replace(habits.plain(), [&](const auto&) {
    const Span& span = text.spans[next++];
    static const Pattern name(R"([\p{L}-]{2,30}+ $)");  // "SIM-Karte"
    return name.at(span.source) && vocabulary.can_write(span.source) ? span.source : " ";
  }));
}

const Tokens& ShownContext::tokens_of(const Said& said) const {
  if (!said.tokens) said.tokens = encode(said.text, (said.by_writer ? model_.from() : model_.to()).language);
  return *said.tokens;
}

void ShownContext::add(std::string sentence) {
  turns_.push_front({true, std::move(sentence)});
  if (turns_.size() > window_) turns_.pop_back();
}

std::vector<size_t> ShownContext::share_out(size_t budget, size_t kept_for_writer) const {
  std::vector<size_t> shares(turns_.size());
  // Serves one side's turns, the latest first, and returns what is left.
  const auto serve = [&](bool writer, size_t left) {
    for (size_t i = 0; i < turns_.size() && left > kLeastTokens; ++i) {
      if (turns_[i].by_writer != writer || tokens_of(turns_[i]).empty()) continue;
      const size_t more = std::min(tokens_of(turns_[i]).size() + 1 - shares[i], left);
      shares[i] += more;
      left -= more;
    }
    return left;
  };
  // The reader's turns have the words and genders that the translation must fit, so they get all that is not kept.
  const size_t unused = serve(true, kept_for_writer);
  serve(true, serve(false, budget - kept_for_writer + unused));
  return shares;
}

Tokens ShownContext::tokens(std::string_view sentence) const {
  if (turns_.empty()) return head_;
  // Each token costs the encoder as much as one of the sentence, so the whole budget goes only to a pronoun. That may
  // also mean what the writer named.
  const size_t budget = trained_.turn_tokens;
  const std::vector<size_t> shown =
      may_point_back(sentence, model_.from().language) ? share_out(budget, budget / 3) : share_out(budget * 2 / 5, 0);

  Tokens tokens = head_;
  for (size_t i = 0; i < turns_.size(); ++i) {
    if (shown[i] == 0) continue;
    tokens.push_back(trained_.turn);
    std::ranges::copy(tokens_of(turns_[i]) | std::views::take(shown[i] - 1), std::back_inserter(tokens));
  }
  return tokens;
}

}  // namespace sotto

#include "core/conversation/shown_context.h"

#include <algorithm>
#include <ranges>

#include "core/text/habits.h"
#include "core/text/spans.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr size_t kCategoryTokens = 16;
/// A turn that is cut shorter than this says nothing.
constexpr size_t kLeastTokens = 3;

/// More than any budget of tokens can show.
std::string_view start_of(std::string_view text) {
  static const Pattern start(R"((?s) .{0,600}+)");
  return start.at(text).value()[0];
}

}  // namespace

ShownContext::ShownContext(const DirectedModel& model, const Context& context)
    : model_(model),
      trained_(model.model().manifest().context),
      window_(trained_.turn == kNoToken ? 0 : std::min(context.window, kMaxTurns)) {
  const Language& from = model.from().language;
  const Language& to = model.to().language;
  if (trained_.informal != kNoToken && to.informal && context.address_for(to) == Address::kInformal) {
    head_.push_back(trained_.informal);
  }
  if (trained_.category != kNoToken) add_category(start_of(context.category));

  size_t writer_tokens = 0;
  size_t reader_tokens = 0;
  for (const Turn& turn : context.turns | std::views::reverse | std::views::take(window_)) {
    if (reader_tokens + std::min(writer_tokens, trained_.turn_tokens / 2) >= trained_.turn_tokens) break;
    const Language& language = Language::of(turn.language);
    const bool by_writer = &language == &from;
    // On a route through English, some turns are in a language that this model does not know.
    const bool is_shown = by_writer ? writer_tokens < trained_.turn_tokens / 2 : &language == &to;
    const SpanRules rules{language, language, &model.from().vocabulary};
    turns_.push_back({is_shown ? encode(mask(start_of(turn.text), rules), language) : Tokens(), by_writer});
    (by_writer ? writer_tokens : reader_tokens) += turns_.back().tokens.size();
  }
}

/// The last level says most, so it comes first.
void ShownContext::add_category(std::string_view path) {
  static const Pattern level(R"([^>\s] (?: [^>]* [^>\s] )?)");
  std::string levels;
  for (auto match = level.find(path); match; match = level.find(path, match->end())) {
    levels.insert(0, std::string((*match)[0]) + (levels.empty() ? "" : ", "));
  }
  Tokens tokens = model_.from().vocabulary.encode(levels);
  std::erase_if(tokens, [&](Token token) { return model_.from().vocabulary.is_unknown(token); });
  if (tokens.empty()) return;
  head_.push_back(trained_.category);
  std::ranges::copy(tokens | std::views::take(kCategoryTokens), std::back_inserter(head_));
}

/// Its words alone: a link or a code would use up the budget, and could be copied into the translation.
Tokens ShownContext::encode(const Masked& text, const Language& language) const {
  if (!has_letter(text.text)) return {};
  static const Pattern marker(with_markers("[{markers}]"));
  const Vocabulary& vocabulary = model_.from().vocabulary;
  size_t next = 0;
  const std::string words = marker.replace(Habits(text.text, {language, vocabulary}, true).plain(), [&](const auto&) {
    const Span& span = text.spans[next++];
    static const Pattern name(R"([\p{L}-]{2,30}+ $)");  // "SIM-Karte"
    const bool is_word = span.kind == Span::kTerm || name.at(span.source);
    return is_word && vocabulary.can_write(span.source) ? span.source : " ";
  });
  return vocabulary.encode(words);
}

void ShownContext::add(const Masked& sentence) {
  if (window_ == 0) return;
  turns_.push_front({encode(sentence, model_.from().language), true});
  if (turns_.size() > window_) turns_.pop_back();
}

Tokens ShownContext::tokens() const {
  Tokens tokens = head_;
  size_t left = trained_.turn_tokens;
  // The reader's turns have the words and genders that the translation must fit, so the writer's get half at most.
  size_t left_for_writer = left / 2;
  for (const auto& [said, by_writer] : turns_) {
    const size_t count = std::min(said.size() + 1, by_writer ? std::min(left, left_for_writer) : left);
    if (said.empty() || count < std::min(said.size() + 1, kLeastTokens + 1)) continue;
    tokens.push_back(trained_.turn);
    std::ranges::copy(said | std::views::take(count - 1), std::back_inserter(tokens));
    left -= count;
    if (by_writer) left_for_writer -= count;
  }
  return tokens;
}

}  // namespace sotto

#include "core/conversation/choosing/product_words.h"

#include <algorithm>
#include <ranges>

#include "core/rerank/word_wish.h"
#include "core/search/beam.h"

namespace sotto {
namespace {

constexpr size_t kLevels = 3;

}  // namespace

ProductWords::ProductWords(const DirectedModel& model, const Context& context) : model_(model) {
  for (const std::string_view level : context.category_levels() | std::views::take(kLevels)) {
    levels_.push_back({std::string(level)});
  }
  if (!context.product.empty()) levels_.push_back({std::string(start_of(context.product))});
}

std::string ProductWords::translate(std::string_view text) const {
  const Tokens source = model_.source_tokens(text);
  if (source.size() > kBatchTokens / 8) return "";  // No name of a thing is so long.
  return model_.target_text(beam_search(model_.network(), model_.architecture(), {{source}}, 1)[0][0].tokens);
}

std::vector<std::string> ProductWords::words_for(std::string_view sentence) {
  std::vector<std::string> words;
  if (levels_.empty()) return words;
  const std::vector<std::string> said = content_words(sentence, model_.from().language);
  const auto is_said = [&](const std::string& compound) {
    return std::ranges::any_of(said, [&](const std::string& word) { return is_part_of(word, compound); });
  };
  for (Level& level : levels_) {
    const bool is_named = std::ranges::any_of(content_words(level.text, model_.from().language), is_said);
    if (is_named && !level.translation) level.translation = translate(level.text);
    for (std::string& word : content_words(is_named ? level.translation.value() : level.text, model_.to().language)) {
      // A word that the model copied is no help.
      if (!is_said(word)) words.push_back(std::move(word));
    }
  }
  return words;
}

}  // namespace sotto

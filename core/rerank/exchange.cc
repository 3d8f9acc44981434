#include "core/rerank/exchange.h"

#include <algorithm>

#include "core/text/words.h"

namespace sotto {
namespace {

constexpr size_t kLeastLetters = 3;
constexpr size_t kLongestEnding = 2;

std::vector<std::string> words_of(std::string_view text, const Language& language, bool only_capitalised) {
  std::vector<std::string> words;
  for (std::string_view typed : split_words(text)) {
    typed = without_elision(typed);
    std::string word = fold(typed);
    const bool is_content = word.size() >= kLeastLetters && !(only_capitalised && word == typed) &&
                            !language.common.contains(word) && !language.leads.contains(word) &&
                            !language.negations.contains(word) && !language.determiners.contains(word);
    if (is_content && !has_word(words, word)) words.push_back(std::move(word));
  }
  return words;
}

}  // namespace

std::vector<std::string> content_words(std::string_view text, const Language& language) {
  return words_of(text, language, false);
}

std::vector<std::string> likely_nouns(std::string_view text, const Language& language) {
  return words_of(text, language, language.capital_nouns);
}

bool is_same_word(std::string_view one, std::string_view other) {
  if (one.size() > other.size()) std::swap(one, other);
  const size_t shared = std::ranges::mismatch(one, other).in1 - one.begin();
  return shared + kLongestEnding >= other.size() && shared >= std::min(one.size(), kLeastLetters + 1);
}

bool has_word(const std::vector<std::string>& words, std::string_view word) {
  return std::ranges::any_of(words, [&](const std::string& other) { return is_same_word(word, other); });
}

bool has_words(const std::vector<std::string>& words, const std::vector<std::string>& wanted) {
  return std::ranges::all_of(wanted, [&](const std::string& word) { return has_word(words, word); });
}

}  // namespace sotto

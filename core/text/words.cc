#include "core/text/words.h"

#include <algorithm>

namespace sotto {

const Pattern& any_word() {
  static const Pattern word(R"(\p{L} [\p{L}\p{M}]*+ (?: ['’´] \p{L} [\p{L}\p{M}]*+ )*+)");
  return word;
}

const Pattern& any_stretch() {
  static const Pattern stretch(R"((?i) (\p{L}) \1{2,}+)");
  return stretch;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto match = any_word().find(text); match; match = any_word().find(text, match->end()))
    words.push_back((*match)[0]);
  return words;
}

std::string_view without_elision(std::string_view word) {
  static const Pattern elided(R"((?i) (?: [cdjlmnst] | qu | un | dell | all | nell | sull | dall | quest ) ['’´])");
  const auto match = elided.at(word);
  return match ? word.substr(match->end()) : word;
}

bool has_letter(std::string_view text) {
  static const Pattern letter(R"(\p{L})");
  return letter.find(text).has_value();
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string digits_of(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  return digits;
}

size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return byte >> 6 != 0b10; });
}

std::string replaced(std::string text, std::string_view old_text, std::string_view new_text) {
  for (size_t at = 0; (at = text.find(old_text, at)) != std::string::npos; at += new_text.size()) {
    text.replace(at, old_text.size(), new_text);
  }
  return text;
}

std::string fold(std::string_view text) {
  static const Pattern other(R"(([’´]) | \p{Lu}++)");
  std::string folded(text);
  for (char& c : folded) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return is_ascii(folded) ? folded : other.substitute(folded, R"(${1:+':\L$0})");
}

std::string to_upper(std::string_view text) {
  static const Pattern lower(R"((ß) | [^\P{Ll}ß]++)");
  return lower.substitute(text, R"(${1:+SS:\U$0})");
}

std::string capitalise(std::string_view text) {
  static const Pattern first(R"(^ \p{Ll})");
  return first.substitute(text, R"(\U$0)");
}

bool has_upper(std::string_view text) {
  static const Pattern upper(R"(\p{Lu})");
  return upper.find(text).has_value();
}

bool has_lower(std::string_view text) {
  static const Pattern lower(R"([^\P{Ll}ß])");  // People leave ß among capitals.
  return lower.find(text).has_value();
}

}  // namespace sotto

// Words and their letter case.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text/pattern.h"

namespace sotto {

/// Finds a run of letters, with the apostrophes inside it.
const Pattern& any_word();
/// Finds a letter that stands three times or more, in group 1.
const Pattern& any_stretch();
/// As views into `text`.
std::vector<std::string_view> split_words(std::string_view text);
/// "appareil" of "l'appareil".
std::string_view without_elision(std::string_view word);
bool has_letter(std::string_view text);
bool is_ascii(std::string_view text);
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
std::string digits_of(std::string_view text);
size_t count_characters(std::string_view text);
std::string replaced(std::string text, std::string_view old_text, std::string_view new_text);

/// Lower case, with a plain apostrophe: the form in which words are compared.
std::string fold(std::string_view text);
std::string to_upper(std::string_view text);
/// With its first character in upper case.
std::string capitalise(std::string_view text);

bool has_upper(std::string_view text);
bool has_lower(std::string_view text);

}  // namespace sotto

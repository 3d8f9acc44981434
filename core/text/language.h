// What differs by language in the handling of text. It is data: one small file each, in languages/.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/pattern.h"

namespace sotto {

/// Words in lower case, written in the files with spaces between them. "kein*" stands for every word that starts so,
/// "*n't" for every word that ends so, and "two=2" gives a word a value.
class WordList {
 public:
  explicit WordList(std::string_view list = {});

  std::optional<std::string_view> value(std::string_view word) const;
  bool contains(std::string_view word) const { return value(word).has_value(); }
  bool empty() const { return words_.empty(); }

 private:
  std::map<std::string, std::string, std::less<>> words_;
  std::vector<std::pair<std::string, std::string>> wildcards_;  ///< Longest first.
};

/// Every field may be left out of a file. What depends on it is then not done.
struct Language {
  bool latin = false;            ///< Words in another script are foreign. True by default in a file.
  bool spaces = true;            ///< Words and sentences are separated by a space.
  bool ordinal_stop = false;     ///< "3. Mai": a full stop makes a number an ordinal.
  bool twelve_hours = false;     ///< Readers know "2 pm".
  bool double_negation = false;  ///< One negation may take several words, as "ne ... pas" does.
  std::string decimal;           ///< The sign before a fraction.
  std::string group;             ///< The sign between thousands.

  WordList abbreviations;   ///< Never end a sentence. Without the full stop.
  WordList before_numbers;  ///< Abbreviations only before a digit, such as "No. 5".
  WordList common;          ///< The most frequent words, which are never a name or a code.
  WordList capitalised;     ///< Common words that always have a capital.
  WordList leads;           ///< Words that a clause does not end with, such as "the" and "because".
  WordList openers;         ///< Start a sentence: one word, or two joined by '_'. A final '?' marks a question.
  WordList question_words;
  WordList negations;
  WordList numerals;                 ///< With their values.
  WordList ordinal_endings;          ///< As in "3rd".
  WordList code_words;               ///< Capitals after one of these are a code.
  std::vector<std::string> letters;  ///< Its lower-case letters beyond ASCII.
  std::vector<std::string> months;
  std::vector<std::string> endings;  ///< What inflection adds to a noun. "ies=y" takes the place of a "y".
  /// Find a form of address. A language has both or neither.
  std::optional<Pattern> informal;
  std::optional<Pattern> formal;

  /// From 0, for a month's name in lower case, or its short form.
  std::optional<size_t> month(std::string_view word) const;

  /// A language without a file gets the defaults.
  static const Language& of(std::string_view tag);
};

}  // namespace sotto

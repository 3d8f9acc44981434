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
  bool capital_nouns = false;    ///< Every noun has a capital.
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
  std::optional<Pattern> maybe_formal;   ///< Formal address, or else about somebody: "Sie können", "su pedido".
  std::optional<Pattern> mixed;          ///< An informal pronoun with a formal verb.
  std::optional<Pattern> second_person;  ///< Any address, in a language that has one form.
  /// Where formal address has a gender. For each: how the reader is addressed, and how they speak of themselves.
  std::vector<std::pair<Pattern, Pattern>> reader_genders;
  WordList informal_words;       ///< For the commonest formal words, the informal ones: "votre=ton,ta".
  std::string informal_subject;  ///< Can start a question or a request, as "tu" can.
  std::string informal_lead;     ///< "You know, you have your way." A model that has written it goes on informally.

  /// Pronouns that point back: to a thing ("s"), to several ("p") or to a person ("h").
  WordList anaphors;
  std::optional<Pattern> expletives;  ///< Those that point to nothing: "it seems".
  /// Each has the genders that its noun may have: "m", "f", "n", and in the plural "M", "F". After a slash stand those
  /// that hold after a preposition.
  WordList determiners;
  WordList prepositions;
  WordList noun_genders;  ///< What an ending suggests.
  WordList vague_nouns;   ///< No pronoun means them: "one moment", "a question".
  /// Some genders, and what finds a pronoun or an agreement of theirs.
  std::vector<std::pair<std::string, Pattern>> pronouns;

  /// From 0, for a month's name in lower case, or its short form.
  std::optional<size_t> month(std::string_view word) const;

  /// A language without a file gets the defaults.
  static const Language& of(std::string_view tag);
};

}  // namespace sotto

// What differs by language in the handling of text. It is data: one small file each, in languages/.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace sotto {

struct Language {
  std::unordered_set<std::string> abbreviations;   ///< Never end a sentence. In lower case, without the full stop.
  std::unordered_set<std::string> before_numbers;  ///< Abbreviations only before a digit, such as "No. 5".
  bool ordinal_stop = false;                       ///< "3. Mai": a full stop makes a number an ordinal.
  bool spaces = true;                              ///< Sentences are separated by a space.

  /// A language without a file gets the defaults.
  static const Language& of(std::string_view tag);
};

}  // namespace sotto

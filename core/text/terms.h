// Finds a glossary's terms in a text. The time depends on the text, not on the number of terms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/text/language.h"
#include "core/text/masked.h"
#include "core/text/vocabulary.h"

namespace sotto {

inline constexpr size_t kMaxTermLength = 200;  ///< Characters.

/// The terms of one direction. They match in any letter case, with a hyphen for a space, and with a noun's ending.
class Terms {
 public:
  /// A term that equals its translation is a name: it stays as it is typed. The first entry for a term wins.
  void add(std::string_view term, std::string_view translation);

  /// The longest term that starts at `place`. With a vocabulary, accents and widths are normalised, and a name that is
  /// also a frequent word, such as "Next", matches only in its own letter case.
  std::optional<Span> at(std::string_view text, size_t place, const Language& language,
                         const Vocabulary* vocabulary) const;

 private:
  struct Entry {
    std::string translation;  ///< Empty if this is only the start of longer terms.
    bool is_name = false;
  };
  std::unordered_map<std::string, Entry> entries_;  ///< By their folded words, each followed by a space.
};

/// Whether `text` has `term`, in any letter case, inflected or in a compound.
bool has_term(std::string_view text, std::string_view term);

}  // namespace sotto

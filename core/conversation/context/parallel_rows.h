// A table with a column for each language, as a glossary or a memory is.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/language_tag.h"

namespace sotto {

class ParallelRows {
 public:
  using Row = std::vector<std::string>;

  /// A row has a text for each of `languages`, or an empty cell. Throws LimitError if one is longer than `limit`.
  ParallelRows(const std::vector<std::string>& languages, std::vector<Row> rows, size_t limit);

  /// Of two columns in one language, the one whose region fits is read first.
  void for_each_pair(std::string_view from, std::string_view to,
                     const std::function<void(const std::string& source, const std::string& target)>& take) const;

 private:
  std::vector<size_t> columns(std::string_view language) const;

  std::vector<LanguageTag> languages_;
  std::vector<Row> rows_;
};

/// Throws LimitError if `text` has more characters than `limit`, or is not UTF-8.
void check_cell(std::string_view text, size_t limit);

}  // namespace sotto

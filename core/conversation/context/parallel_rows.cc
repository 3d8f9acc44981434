#include "core/conversation/context/parallel_rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"
#include "core/text/pattern.h"
#include "core/text/words.h"

namespace sotto {

void check_cell(std::string_view text, size_t limit) {
  require_utf8(text);
  if (count_characters(text) <= limit) return;
  throw LimitError(fmt::format("an entry has {} characters, over the limit of {}", count_characters(text), limit));
}

ParallelRows::ParallelRows(const std::vector<std::string>& languages, std::vector<Row> rows, size_t limit)
    : rows_(std::move(rows)) {
  for (const std::string& language : languages) languages_.push_back(LanguageTag::parse(language));
  for (Row& row : rows_) {
    row.resize(languages.size());
    for (const std::string& cell : row) check_cell(cell, limit);
  }
}

std::vector<size_t> ParallelRows::columns(std::string_view language) const {
  const LanguageTag wanted = LanguageTag::parse(language);
  std::vector<size_t> found;
  for (size_t column = 0; column < languages_.size(); ++column) {
    if (languages_[column].matches(wanted)) found.push_back(column);
  }
  std::ranges::stable_sort(found, std::greater(), [&](size_t column) { return languages_[column].closeness(wanted); });
  return found;
}

void ParallelRows::for_each_pair(std::string_view from, std::string_view to,
                                 const std::function<void(const std::string&, const std::string&)>& take) const {
  const std::vector<size_t> sources = columns(from);
  const std::vector<size_t> targets = columns(to);
  for (const Row& row : rows_) {
    const auto target = std::ranges::find_if(targets, [&](size_t column) { return !row[column].empty(); });
    if (target == targets.end()) continue;
    for (const size_t source : sources) take(row[source], row[*target]);
  }
}

}  // namespace sotto

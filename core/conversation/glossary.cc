#include "core/conversation/glossary.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"
#include "core/text/pattern.h"
#include "core/text/words.h"

namespace sotto {
namespace {

void check_term(const std::string& term) {
  require_utf8(term);
  if (count_characters(term) <= kMaxTermLength) return;
  throw LimitError(
      fmt::format("a term has {} characters, over the limit of {}", count_characters(term), kMaxTermLength));
}

}  // namespace

Glossary::Glossary(const std::vector<std::string>& languages, std::vector<Row> rows, std::vector<std::string> names)
    : rows_(std::move(rows)), names_(std::move(names)) {
  for (const std::string& language : languages) languages_.push_back(LanguageTag::parse(language));
  std::ranges::for_each(names_, check_term);
  for (Row& row : rows_) {
    row.resize(languages.size());
    std::ranges::for_each(row, check_term);
  }
}

std::vector<size_t> Glossary::columns(std::string_view language) const {
  const LanguageTag wanted = LanguageTag::parse(language);
  std::vector<size_t> found;
  for (size_t column = 0; column < languages_.size(); ++column) {
    if (languages_[column].matches(wanted)) found.push_back(column);
  }
  std::ranges::stable_sort(found, std::greater(), [&](size_t column) { return languages_[column].closeness(wanted); });
  return found;
}

std::shared_ptr<const Terms> Glossary::terms(std::string_view from, std::string_view to) const {
  std::shared_ptr<const Terms>& known = directions_[fmt::format("{} {}", from, to)];
  if (known) return known;

  const std::vector<size_t> sources = columns(from);
  const std::vector<size_t> targets = columns(to);
  auto terms = std::make_shared<Terms>();
  for (const Row& row : rows_) {
    const auto target = std::ranges::find_if(targets, [&](size_t column) { return !row[column].empty(); });
    if (target == targets.end()) continue;
    for (const size_t source : sources) terms->add(row[source], row[*target]);
  }
  for (const std::string& name : names_) terms->add(name, name);
  return known = std::move(terms);
}

}  // namespace sotto

#include "core/conversation/context/glossary.h"

#include <fmt/format.h>

namespace sotto {

std::shared_ptr<const Terms> names_as_terms(const std::vector<std::string>& names) {
  return Glossary({}, {}, names).terms("", "");
}

Glossary::Glossary(const std::vector<std::string>& languages, std::vector<Row> rows, std::vector<std::string> names)
    : rows_(languages, std::move(rows), kMaxTermLength), names_(std::move(names)) {
  for (const std::string& name : names_) check_cell(name, kMaxTermLength);
}

std::shared_ptr<const Terms> Glossary::terms(std::string_view from, std::string_view to) const {
  std::shared_ptr<const Terms>& known = directions_[fmt::format("{} {}", from, to)];
  if (known) return known;

  auto terms = std::make_shared<Terms>();
  rows_.for_each_pair(from, to, [&](const std::string& term, const std::string& target) { terms->add(term, target); });
  for (const std::string& name : names_) terms->add(name, name);
  return known = std::move(terms);
}

}  // namespace sotto

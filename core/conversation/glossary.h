// A shop's terms in all of its languages, and its names, which no language translates.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/language_tag.h"
#include "core/text/terms.h"

namespace sotto {

class Glossary {
 public:
  using Row = std::vector<std::string>;

  /// A row has a term for each of `languages`, or an empty cell. Throws LimitError.
  Glossary(const std::vector<std::string>& languages, std::vector<Row> rows, std::vector<std::string> names);

  /// Built on first use. Of two columns in one language, the one whose region fits is read first.
  std::shared_ptr<const Terms> terms(std::string_view from, std::string_view to) const;

 private:
  std::vector<size_t> columns(std::string_view language) const;

  std::vector<LanguageTag> languages_;
  std::vector<Row> rows_;
  std::vector<std::string> names_;
  mutable std::map<std::string, std::shared_ptr<const Terms>> directions_;
};

}  // namespace sotto

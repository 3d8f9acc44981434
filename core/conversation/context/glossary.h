// A shop's terms in all of its languages, and its names, which no language translates.
#pragma once

#include <map>
#include <memory>

#include "core/conversation/context/parallel_rows.h"
#include "core/text/terms.h"

namespace sotto {

/// Terms from a route's first language to its last. Of two that match as far, the later list's wins.
using TermLists = std::vector<std::shared_ptr<const Terms>>;

/// Terms that stay as they are typed. Throws LimitError.
std::shared_ptr<const Terms> names_as_terms(const std::vector<std::string>& names);

class Glossary {
 public:
  using Row = ParallelRows::Row;

  /// Throws LimitError.
  Glossary(const std::vector<std::string>& languages, std::vector<Row> rows, std::vector<std::string> names);

  /// Built on first use.
  std::shared_ptr<const Terms> terms(std::string_view from, std::string_view to) const;

 private:
  ParallelRows rows_;
  std::vector<std::string> names_;
  mutable std::map<std::string, std::shared_ptr<const Terms>> directions_;
};

}  // namespace sotto

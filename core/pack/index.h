// The index of a models folder: which packs it holds, and which directions each translates.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/pack/manifest.h"

namespace sotto {

struct IndexEntry {
  std::string name;  ///< Also the pack's folder.
  std::vector<Direction> directions;
};

/// The packs in the order in which they were added. Throws PackError.
std::vector<IndexEntry> parse_index(std::string_view json);

/// The index, which may be empty text, with `pack` at its end or in the place of a pack of the same name.
std::string add_to_index(std::string_view json, const Manifest& pack);

}  // namespace sotto

// Marian's binary shortlist file (lex.*.bin).
#pragma once

#include <filesystem>
#include <vector>

#include "core/pack/architecture.h"

namespace sotto {

struct LexicalShortlist {
  size_t first = 0;               ///< This many of the first tokens are always candidates.
  std::vector<uint32_t> offsets;  ///< Into `tokens`: one for each source token, and the end.
  std::vector<uint16_t> tokens;   ///< Never empty.
};

/// Throws ImportError.
LexicalShortlist read_lexical_shortlist(const std::filesystem::path& path, const Architecture& architecture);

}  // namespace sotto

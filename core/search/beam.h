// Beam search over a batch of sources. A beam of 1 is greedy search.
#pragma once

#include <span>
#include <vector>

#include "core/network/network.h"

namespace sotto {

struct Hypothesis {
  Tokens tokens;  ///< With the end token, unless the length limit came first.
  float log_probability = 0;

  float mean_log_probability() const { return log_probability / static_cast<float>(tokens.size()); }
};

/// For each source, up to `beam` translations, from the highest mean log-probability down. The beam narrows by one
/// whenever a hypothesis ends.
std::vector<std::vector<Hypothesis>> beam_search(const Network& network, const Architecture& architecture,
                                                 std::span<const Tokens> sources, size_t beam);

}  // namespace sotto

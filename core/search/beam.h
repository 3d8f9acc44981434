// Beam search over a batch of sources. A beam of 1 is greedy search.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "core/search/hypothesis.h"

namespace sotto {

struct Beam {
  size_t width = 1;              ///< 1 is greedy.
  float most_regret = INFINITY;  ///< A hypothesis that falls this many nats behind the best of its length is dropped.
};

/// For each start, up to `beam.width` translations, from the highest mean log-probability down. The beam narrows by one
/// whenever a hypothesis ends.
std::vector<std::vector<Hypothesis>> beam_search(Decoder& decoder, const Architecture& architecture,
                                                 std::span<const Start> starts, Beam beam);

/// From the start of each source, with no constraint.
std::vector<std::vector<Hypothesis>> beam_search(const Network& network, const Architecture& architecture,
                                                 std::span<const Tokens> sources, size_t beam);

}  // namespace sotto

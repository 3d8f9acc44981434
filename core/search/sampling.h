// Epsilon sampling (Hewitt et al. 2022). All draws go down the tree of prefixes together and part only where they
// differ, so a sentence that the model is sure of costs little more than one draw.
#pragma once

#include <cstdint>

#include "core/search/hypothesis.h"

namespace sotto {

struct SamplingOptions {
  size_t count = 100;
  float epsilon = 0.02F;  ///< Tokens below this probability are never drawn, except for the likeliest.
  uint32_t seed = 0;
};

struct Sample {
  Hypothesis hypothesis;
  size_t count = 0;  ///< How often it was drawn.
};

/// The distinct draws. Those that reach the start's limit, or that its constraint leaves no way on, are left out.
std::vector<Sample> sample(Decoder& decoder, const Architecture& architecture, const Start& start,
                           const SamplingOptions& options);

}  // namespace sotto

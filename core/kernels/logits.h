// Reductions over a row of logits. The row is padded, with `kImpossible` in its padding.
#pragma once

#include <span>
#include <vector>

namespace sotto {

inline constexpr float kImpossible = -1e30f;

/// The places of the `count` highest values, highest first. Ties go to the earlier place.
std::vector<size_t> top_k(std::span<const float> logits, size_t count);

/// The logarithm of the softmax's denominator.
float log_sum_exp(std::span<const float> logits);

}  // namespace sotto

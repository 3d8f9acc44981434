// Operations on each value, or each row, alone. All spans are padded rows, and their padding stays 0.
#pragma once

#include <cstdint>
#include <span>

#include "core/kernels/matrix.h"

namespace sotto {

enum class Activation : uint8_t { kRelu, kGelu, kSwish };

void activate(Activation activation, std::span<float> values);
void add(std::span<const float> other, std::span<float> values);
void multiply(std::span<const float> other, std::span<float> values);

/// One step of a simple recurrent unit: state = f * state + (1 - f) * input, where f = sigmoid(forget).
void recur(std::span<const float> forget, std::span<const float> input, std::span<float> state);

struct NormWeights {
  std::span<const float> gain;
  std::span<const float> bias;  ///< Empty for RMS norm, which does not subtract the mean either.
  float epsilon = 0;
};

/// `out` may be `input`.
void normalize(const Rows& input, const NormWeights& weights, Rows& out);

}  // namespace sotto

#include "core/kernels/elementwise.h"

#include <cmath>

#include "core/kernels/exp.h"
#include "core/kernels/simd.h"

namespace sotto {
using namespace simd;
namespace {

/// Replaces each vector of `values` by `function` of it and of the vectors at the same place in `others`.
template <class Function, class... Spans>
HWY_INLINE void update(std::span<float> values, Function function, Spans... others) {
  for (size_t block = 0; block < values.size(); block += 4 * kLanes) {
    for (size_t v = 0; v < 4; ++v) {
      const size_t i = block + v * kLanes;
      StoreU(function(LoadU(f32, &values[i]), LoadU(f32, &others[i])...), f32, &values[i]);
    }
  }
}

/// The sum of `function` of each vector, in four chains so that the additions overlap.
template <class Function>
HWY_INLINE float sum_of(std::span<const float> values, Function function) {
  F32 sums[4] = {Zero(f32), Zero(f32), Zero(f32), Zero(f32)};
  for (size_t i = 0; i < values.size(); i += 4 * kLanes) {
    for (size_t v = 0; v < 4; ++v) sums[v] += function(LoadU(f32, &values[i + v * kLanes]));
  }
  return ReduceSum(f32, (sums[0] + sums[1]) + (sums[2] + sums[3]));
}

HWY_INLINE F32 times_sigmoid(F32 value, F32 x) { return value / (Set(f32, 1) + exp(Neg(x))); }

/// The tanh form, which T5 was trained with, written with tanh(x) = 2 * sigmoid(2x) - 1.
HWY_INLINE F32 gelu(F32 x) { return times_sigmoid(x, x * MulAdd(x * x, Set(f32, 0.07135481f), Set(f32, 1.59576912f))); }

}  // namespace

void activate(Activation activation, std::span<float> values) {
  switch (activation) {
    case Activation::kRelu:
      return update(values, [](F32 x) { return Max(x, Zero(f32)); });
    case Activation::kGelu:
      return update(values, [](F32 x) { return gelu(x); });
    case Activation::kSwish:
      return update(values, [](F32 x) { return times_sigmoid(x, x); });
  }
}

void add(std::span<const float> other, std::span<float> values) {
  update(values, [](F32 a, F32 b) { return a + b; }, other);
}

void multiply(std::span<const float> other, std::span<float> values) {
  update(values, [](F32 a, F32 b) { return a * b; }, other);
}

void recur(std::span<const float> forget, std::span<const float> input, std::span<float> state) {
  update(state, [](F32 old, F32 f, F32 x) { return x + times_sigmoid(old - x, f); }, forget, input);
}

void normalize(const Rows& input, const NormWeights& weights, Rows& out) {
  out.reshape(input.count(), input.width());
  const bool centred = !weights.bias.empty();
  const auto width = static_cast<float>(input.width());
  const auto padding = static_cast<float>(input.stride() - input.width());
  for (size_t r = 0; r < input.count(); ++r) {
    const float mean = centred ? sum_of(input[r], [](F32 x) { return x; }) / width : 0;
    const F32 means = Set(f32, mean);
    const float squares = sum_of(input[r], [&](F32 x) { return (x - means) * (x - means); }) - padding * mean * mean;
    const F32 scale = Set(f32, 1 / std::sqrt(std::abs(squares) / width + weights.epsilon));
    update(out[r], [&](F32 /*old*/, F32 x, F32 gain) { return (x - means) * scale * gain; }, input[r], weights.gain);
    if (centred) add(weights.bias, out[r]);
  }
}

}  // namespace sotto

#include "core/kernels/quantize.h"

#include <algorithm>
#include <cmath>

#include "core/kernels/tiles.h"

namespace sotto {
using namespace simd;
using namespace tiles;
namespace {

constexpr float kLargestCode = 127;

HWY_INLINE void quantize_group(const float* values, QuantizedRows::Group& group) {
  // The range always holds 0, so that padding and what ReLU removed stay exactly 0.
  F32 low = Zero(f32);
  F32 high = Set(f32, 1e-30f);
  for (size_t i = 0; i < kGroup; i += 2 * kLanes) {
    const F32 a = LoadU(f32, values + i);
    const F32 b = LoadU(f32, values + i + kLanes);
    low = Min(low, Min(a, b));
    high = Max(high, Max(a, b));
  }
  low = MinOfLanes(f32, low);
  const F32 range = MaxOfLanes(f32, high) - low;
  const F32 inverse = Set(f32, kLargestCode) / range;
  const I32 minus_zero = round_small(low * inverse);

  const F32 shifter = constant<kRoundingShifter>();
  const I32 offset = BitCast(i32, shifter) + minus_zero;
  const auto codes = [&](size_t at) {
    return BitCast(i32, MulAdd(LoadU(f32, values + at), inverse, shifter)) - offset;
  };
  for (size_t i = 0; i < kGroup; i += 4 * kLanes) {
    const U8 bytes = OrderedDemote2To(u8, OrderedDemote2To(i16, codes(i), codes(i + kLanes)),
                                      OrderedDemote2To(i16, codes(i + 2 * kLanes), codes(i + 3 * kLanes)));
    StoreU(Min(bytes, constant<uint8_t{127}>()), u8, group.codes + i);
  }
  if constexpr (kHasPairDot) group.square = longest_square(group.codes, static_cast<int8_t>(-GetLane(minus_zero)));
  group.scale = GetLane(range) * (1 / (kLargestCode * kDotScale));
  group.minus_zero = GetLane(minus_zero * Set(i32, kDotScale));
}

}  // namespace

void QuantizedRows::assign(const Rows& rows, size_t first, size_t count) {
  count_ = count;
  groups_per_row_ = rows.stride() / kGroup;
  const size_t total = count_ * groups_per_row_;
  groups_.make_room(total);
  const float* values = rows[first].data();
  Group* groups = groups_.data();
  for (size_t g = 0; g < total; ++g) quantize_group(values + g * kGroup, groups[g]);
}

float quantize_weights(std::span<const float> row, std::span<int8_t> codes) {
  float largest = 1e-30f;
  for (const float value : row) largest = std::max(largest, std::abs(value));
  const float inverse = kLargestCode / largest;
  std::ranges::transform(row, codes.begin(),
                         [&](float value) { return static_cast<int8_t>(std::rint(value * inverse)); });
  return largest / kLargestCode;
}

void dequantize(const Weights& table, size_t row, float factor, std::span<float> out) {
  const std::span codes = table[row];
  const F32 scale = Set(f32, table.scales[row] * factor);
  for (size_t i = 0; i < codes.size(); i += kLanes) StoreU(load_as_floats(&codes[i]) * scale, f32, &out[i]);
}

}  // namespace sotto

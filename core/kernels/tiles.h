// The innermost work of the matrix product: one group of inputs of a few rows, times one panel's weights for it.
//
// Wide sums take one `dot` for each vector of weights. Where that is emulated, narrow sums are faster: they add up
// `pair_dot` in 16 bits, and widen only after a run of 32 inputs. A lane then sums 16 products, which could overflow.
// But no sum exceeds the product of the lengths of its two factors (Cauchy and Schwarz), and a tile is narrow only if
// that fits. So both give the same bits. On t5-small six tiles in seven fit.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/kernels/quantize.h"
#include "core/kernels/simd.h"

namespace sotto::tiles {
using namespace simd;

inline constexpr size_t kVectors = 4;
inline constexpr size_t kPanel = kVectors * kLanes;  ///< Channels in a panel.
inline constexpr size_t kVectorBytes = 4 * kLanes;
inline constexpr size_t kRun = kGroup / 2;
inline constexpr Rebind<int16_t, decltype(i32)> channel_i16;

using Group = QuantizedRows::Group;

/// One group of inputs of one panel.
struct Block {
  const int8_t* weights;  ///< [kGroup / 4, kPanel, 4]
  const int16_t* sums;    ///< Of each channel's weights.

  I8 vector(size_t input, size_t v) const { return LoadU(i8, weights + input * kPanel + v * kVectorBytes); }
};

HWY_INLINE U8 broadcast_quad(const Group& group, size_t first) { return BitCast(u8, Set(i32, group.quad(first))); }

/// Adds a row's sums to its totals.
HWY_INLINE void add_scaled(const I32 (&sums)[kVectors], const Group& group, F32* totals) {
  const F32 scale = Set(f32, group.scale);
  for (size_t v = 0; v < kVectors; ++v) totals[v] = MulAdd(ConvertTo(f32, sums[v]), scale, totals[v]);
}

/// Adds the products of one block with `kRows` rows to their totals. The rows' groups lie `stride` apart.
template <size_t kRows, class Dot>
HWY_INLINE void multiply_wide(Block block, const Group* groups, size_t stride, F32* totals) {
  const Dot add_products;
  // Each sum starts at what the zero point takes away.
  I32 sums[kRows][kVectors];
  for (size_t v = 0; v < kVectors; ++v) {
    // Widened without their sign, so that the upper half of each lane adds nothing.
    const auto narrow = BitCast(RebindToUnsigned<decltype(channel_i16)>(), LoadU(channel_i16, block.sums + v * kLanes));
    for (size_t r = 0; r < kRows; ++r) {
      const I32 minus_zero = Set(i32, groups[r * stride].minus_zero);
      sums[r][v] = WidenMulPairwiseAdd(i32, BitCast(i16, PromoteTo(i32, narrow)), BitCast(i16, minus_zero));
    }
  }
  // One row alone has too few sums to hide the latency of `dot`, so every other step goes to a second set.
  constexpr size_t kSteps = kRows == 1 ? 2 : 1;
  I32 second_sums[kVectors];
  std::ranges::fill(second_sums, Zero(i32));
  HWY_UNROLL(1)  // Unrolled, V8 hoists the loads and runs out of registers.
  for (size_t k = 0; k < kGroup; k += 4 * kSteps) {
    for (size_t step = 0; step < kSteps; ++step, block.weights += 4 * kPanel) {
      for (size_t v = 0; v < kVectors; ++v) {
        const I8 weights = block.vector(0, v);
        for (size_t r = 0; r < kRows; ++r) {
          I32& sum = step == 0 ? sums[r][v] : second_sums[v];
          sum = add_products(broadcast_quad(groups[r * stride], k + 4 * step), weights, sum);
        }
      }
    }
  }
  for (size_t v = 0; v < kVectors; ++v) sums[0][v] += second_sums[v];
  for (size_t r = 0; r < kRows; ++r) add_scaled(sums[r], groups[r * stride], totals + r * kVectors);
}

/// The sum of the weights that meet in each narrow lane.
struct RunSums {
  explicit RunSums(Block block) {
    const U8 ones = constant<uint8_t{1}>();
    HWY_UNROLL(1)
    for (auto& run : lanes) {
      I16 sums[kVectors];
      std::ranges::fill(sums, Zero(i16));
      HWY_UNROLL(1)
      for (size_t k = 0; k < kRun; k += 4, block.weights += 4 * kPanel) {
        for (size_t v = 0; v < kVectors; ++v) sums[v] += pair_dot(ones, block.vector(0, v));
      }
      for (size_t v = 0; v < kVectors; ++v) run[v] = sums[v];
    }
  }

  I16 lanes[kGroup / kRun][kVectors];
};

/// The same as `multiply_wide`, for groups whose `square` is within the `room_beside` the block. With `kJoined` the two
/// runs are one, which takes four times the room.
template <size_t kRows, bool kJoined>
HWY_INLINE void multiply_narrow(Block block, const RunSums& run_sums, const Group* groups, size_t stride, F32* totals) {
  constexpr size_t kLength = kJoined ? kGroup : kRun;
  const auto run = [&](size_t n, I16(&sums)[kRows][kVectors]) {
    // On the way a sum may wrap around. It ends right, because the true sum fits.
    for (size_t r = 0; r < kRows; ++r) {
      const I16 minus_zero = Set(i16, static_cast<int16_t>(groups[r * stride].minus_zero));
      for (size_t v = 0; v < kVectors; ++v)
        sums[r][v] = (kJoined ? run_sums.lanes[0][v] + run_sums.lanes[1][v] : run_sums.lanes[n][v]) * minus_zero;
    }
    HWY_UNROLL(1)
    for (size_t k = n * kLength; k < (n + 1) * kLength; k += 4, block.weights += 4 * kPanel) {
      for (size_t v = 0; v < kVectors; ++v) {
        const I8 weights = block.vector(0, v);
        for (size_t r = 0; r < kRows; ++r) sums[r][v] += pair_dot(broadcast_quad(groups[r * stride], k), weights);
      }
    }
  };
  I16 first[kRows][kVectors];
  I16 second[kRows][kVectors];
  run(0, first);
  if constexpr (!kJoined) run(1, second);
  const I16 ones = constant<int16_t{1}>();
  for (size_t r = 0; r < kRows; ++r) {
    I32 wide[kVectors];
    for (size_t v = 0; v < kVectors; ++v) {
      wide[v] = WidenMulPairwiseAdd(i32, first[r][v], ones);
      if constexpr (!kJoined) wide[v] += WidenMulPairwiseAdd(i32, second[r][v], ones);
    }
    add_scaled(wide, groups[r * stride], totals + r * kVectors);
  }
}

/// A quarter of the sum of each pair's squares, so that a lane's 8 pairs add up in 16 bits. Sizes are in 0..127.
template <class D>
HWY_INLINE auto quarter_squares(D bytes, Vec<D> sizes) {
  const auto squares = pair_dot(BitCast(RebindToUnsigned<D>(), sizes), BitCast(RebindToSigned<D>(), sizes));
  return ShiftRight<2>(BitCast(Repartition<uint16_t, decltype(bytes)>(), squares));
}

/// A bound on the squared length that a lane's sum of `quarter_squares` stands for. Each of its 8 shifts lost up to 3.
HWY_INLINE float squared_length(uint16_t quarters) { return static_cast<float>(4 * quarters + 3 * 8); }

/// A bound on the squared length of code - zero, over the inputs of any narrow lane.
HWY_INLINE float longest_square(const uint8_t* codes, int8_t zero) {
  constexpr Full128<int8_t> bytes;
  constexpr Full128<uint16_t> lanes;
  constexpr Full128<uint32_t> quads;
  const auto squares = [&](size_t at) {
    return quarter_squares(bytes, Abs(BitCast(bytes, LoadU(Full128<uint8_t>(), codes + at)) - Set(bytes, zero)));
  };
  // The first pairs of all quads add up in the lower 16 bits, and the second pairs in the upper.
  const auto run = [&](size_t at) {
    return BitCast(lanes, SumOfLanes(quads, BitCast(quads, squares(at) + squares(at + 16))));
  };
  const auto longest = Max(run(0), run(kRun));
  return squared_length(GetLane(Max(longest, Reverse2(lanes, longest))));
}

/// The largest `longest_square` whose narrow sums with this block cannot overflow.
HWY_INLINE float room_beside(Block block) {
  const U8 largest = constant<uint8_t{127}>();
  U16 longest = Zero(u16);
  HWY_UNROLL(1)
  for (size_t i = 0; i < kGroup / kRun * kVectors; ++i) {
    U16 squares = Zero(u16);
    for (size_t k = 0; k < kRun; k += 4) {
      const I8 weights = block.vector(i / kVectors * kRun + k, i % kVectors);
      squares += quarter_squares(u8, Min(BitCast(u8, Abs(weights)), largest));
    }
    longest = Max(longest, squares);
  }
  constexpr float kLimit = INT16_MAX * (127.0f / 128);  // A weight of -128 was counted as 127.
  return kLimit * kLimit / squared_length(ReduceMax(u16, longest));
}

}  // namespace sotto::tiles

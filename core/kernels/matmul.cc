#include "core/kernels/matmul.h"

#include <algorithm>
#include <array>

#include "core/kernels/simd.h"

namespace sotto {
using namespace simd;
namespace {

constexpr size_t kVectors = 4;
constexpr size_t kPanel = kVectors * kLanes;  ///< Channels in a panel.
constexpr size_t kVectorBytes = 4 * kLanes;
constexpr size_t kTileRows = kLanes == 16 ? 4 : 2;  ///< As many rows' sums as stay in registers.
constexpr Rebind<int16_t, decltype(i32)> narrow_i16;

struct Panel {
  const int8_t* values;
  const int16_t* sums;
  const float* scales;
  const float* bias;  ///< Null for none.
  size_t groups;
  float* out;  ///< The panel's first channel in the first row of the result.
  size_t out_stride;
};

HWY_INLINE void store_row(const Panel& panel, size_t row, const F32 (&totals)[kVectors]) {
  float* out = panel.out + row * panel.out_stride;
  for (size_t v = 0; v < kVectors; ++v) {
    const F32 bias = panel.bias ? LoadU(f32, panel.bias + v * kLanes) : Zero(f32);
    StoreU(MulAdd(totals[v], LoadU(f32, panel.scales + v * kLanes), bias), f32, out + v * kLanes);
  }
}

template <size_t kRows>
HWY_INLINE void multiply_tile(const Panel& panel, const QuantizedRows& input, const size_t* rows) {
  // One row alone has too few sums to hide the latency of `dot`, so every other step goes to a second set.
  constexpr size_t kSteps = kRows == 1 ? 2 : 1;
  F32 totals[kRows][kVectors];
  const QuantizedRows::Group* groups[kRows];
  for (size_t r = 0; r < kRows; ++r) {
    std::ranges::fill(totals[r], Zero(f32));
    groups[r] = input[rows[r]];
  }

  const int8_t* weights = panel.values;
  for (size_t g = 0; g < panel.groups; ++g) {
    // Each sum starts at what the zero point takes away.
    I32 sums[kRows][kVectors];
    for (size_t v = 0; v < kVectors; ++v) {
      // Widened without their sign, so that the upper half of each lane adds nothing.
      const auto narrow = LoadU(narrow_i16, panel.sums + g * kPanel + v * kLanes);
      const auto weight_sums = BitCast(i16, PromoteTo(i32, BitCast(RebindToUnsigned<decltype(narrow_i16)>(), narrow)));
      for (size_t r = 0; r < kRows; ++r) {
        sums[r][v] = WidenMulPairwiseAdd(i32, weight_sums, BitCast(i16, Set(i32, groups[r]->minus_zero)));
      }
    }
    I32 second_sums[kVectors];
    std::ranges::fill(second_sums, Zero(i32));
    HWY_UNROLL(1)  // Unrolled, V8 hoists the loads and runs out of registers.
    for (size_t k = 0; k < kGroup; k += 4 * kSteps) {
      for (size_t step = 0; step < kSteps; ++step, weights += 4 * kPanel) {
        for (size_t v = 0; v < kVectors; ++v) {
          const I8 w = LoadU(i8, weights + v * kVectorBytes);
          for (size_t r = 0; r < kRows; ++r) {
            I32& sum = step == 0 ? sums[r][v] : second_sums[v];
            sum = dot(BitCast(u8, Set(i32, groups[r]->quad(k + 4 * step))), w, sum);
          }
        }
      }
    }
    for (size_t r = 0; r < kRows; ++r) {
      const F32 scale = Set(f32, groups[r]++->scale);
      for (size_t v = 0; v < kVectors; ++v)
        totals[r][v] = MulAdd(ConvertTo(f32, sums[r][v] + second_sums[v]), scale, totals[r][v]);
    }
  }
  for (size_t r = 0; r < kRows; ++r) store_row(panel, rows[r], totals[r]);
}

/// Covers `rows` with the largest tiles that fit. Browsers optimise a function between its calls, never during one,
/// so this stays a function of its own.
template <size_t kRows>
HWY_NOINLINE void multiply_dense(const Panel& panel, const QuantizedRows& input, std::span<const size_t> rows) {
  for (; rows.size() >= kRows; rows = rows.subspan(kRows)) multiply_tile<kRows>(panel, input, rows.data());
  if constexpr (kRows > 1) {
    if (!rows.empty()) multiply_dense<kRows / 2>(panel, input, rows);
  }
}

/// Reads only the weights that meet a listed quad.
HWY_NOINLINE void multiply_sparse(const Panel& panel, const QuantizedRows& input) {
  for (const auto& [row, begin, end] : input.sparse_rows()) {
    F32 totals[kVectors];
    std::ranges::fill(totals, Zero(f32));
    HWY_UNROLL(1)
    for (const QuantizedRows::Quad& quad : std::span(input.quads() + begin, end - begin)) {
      const int8_t* weights = panel.values + quad.column * kPanel;
      for (size_t v = 0; v < kVectors; ++v) {
        const I32 sum = dot(BitCast(u8, Set(i32, quad.codes)), LoadU(i8, weights + v * kVectorBytes), Zero(i32));
        totals[v] = MulAdd(ConvertTo(f32, sum), Set(f32, quad.scale), totals[v]);
      }
    }
    store_row(panel, row, totals);
  }
}

/// Moves 16 bytes from each of four rows into a panel: a 4 x 4 transpose of 32-bit words.
HWY_INLINE void interleave(const int8_t* const* rows, size_t k, int8_t* out) {
  constexpr Full128<int8_t> bytes;
  constexpr Full128<int32_t> words;
  constexpr Full128<int64_t> pairs;
  const auto load = [&](size_t r) {
    const auto values = LoadU(bytes, rows[r] + k);
    return BitCast(words, kDotOrder == DotOrder::kStraight ? values : Reverse2(bytes, values));
  };
  const auto a = load(0), b = load(1), c = load(2), d = load(3);
  const auto store_two = [&](auto left, auto right, int8_t* at) {
    StoreU(BitCast(bytes, InterleaveLower(pairs, BitCast(pairs, left), BitCast(pairs, right))), bytes, at);
    StoreU(BitCast(bytes, InterleaveUpper(pairs, BitCast(pairs, left), BitCast(pairs, right))), bytes, at + 4 * kPanel);
  };
  store_two(InterleaveLower(words, a, b), InterleaveLower(words, c, d), out);
  store_two(InterleaveUpper(words, a, b), InterleaveUpper(words, c, d), out + 8 * kPanel);
}

}  // namespace

Panels::Panels(size_t channels, size_t depth)
    : channels_(channels), depth_(depth), sums_(padded(channels) * depth / kGroup), scales_(padded(channels)) {}

HWY_NOINLINE void Panels::fill_panel(size_t first_channel, std::span<const int8_t* const> rows) {
  int8_t* panel = values_ + first_channel * depth_;
  int16_t* sums = sums_.data() + first_channel * depth_ / kGroup;
  const U8 ones = constant<uint8_t{1}>();
  for (size_t group = 0; group < depth_; group += kGroup, sums += kPanel) {
    for (size_t c = 0; c < kPanel; c += 4) {
      for (size_t k = group; k < group + kGroup; k += 16) interleave(&rows[c], k, panel + k * kPanel + 4 * c);
    }
    for (size_t c = 0; c < kPanel; c += kLanes) {
      I32 sum = Zero(i32);
      for (size_t k = group; k < group + kGroup; k += 4) sum = dot(ones, LoadU(i8, panel + k * kPanel + 4 * c), sum);
      StoreU(DemoteTo(narrow_i16, ShiftRight<hwy::FloorLog2(kDotScale)>(sum)), narrow_i16, sums + c);
    }
  }
}

Panels Panels::in_place(const Weights& weights) {
  Panels panels(weights.rows, padded(weights.columns));
  panels.values_ = weights.values.data();
  std::ranges::copy(weights.scales, panels.scales_.begin());

  Buffer<int8_t> original(kPanel * panels.depth_);
  std::array<const int8_t*, kPanel> rows{};
  for (size_t c = 0; c < kPanel; ++c) rows[c] = original.data() + c * panels.depth_;
  for (size_t first = 0; first < padded(weights.rows); first += kPanel) {
    std::copy_n(weights[first].data(), kPanel * panels.depth_, original.data());
    panels.fill_panel(first, rows);
  }
  return panels;
}

Panels Panels::gather(const Weights& table, std::span<const int32_t> rows) {
  Panels panels(rows.size(), padded(table.columns));
  panels.copy_.make_room(padded(rows.size()) * panels.depth_);
  panels.values_ = panels.copy_.data();
  std::ranges::transform(rows, panels.scales_.begin(), [&](int32_t row) { return table.scales[row]; });

  // Channels of the padding repeat the last row, and their scale of 0 silences them.
  std::array<const int8_t*, kPanel> sources{};
  for (size_t first = 0; first < padded(rows.size()); first += kPanel) {
    for (size_t c = 0; c < kPanel; ++c) sources[c] = table[rows[std::min(first + c, rows.size() - 1)]].data();
    panels.fill_panel(first, sources);
  }
  return panels;
}

void Panels::multiply(const QuantizedRows& input, std::span<const float> bias, Rows& out) const {
  out.reshape(input.count(), channels_);
  const size_t groups = depth_ / kGroup;
  const std::span dense = input.dense_rows();
  for (size_t first = 0; first < out.stride(); first += kPanel) {
    const Panel panel{.values = values_ + first * depth_,
                      .sums = sums_.data() + first * groups,
                      .scales = &scales_[first],
                      .bias = bias.empty() ? nullptr : &bias[first],
                      .groups = groups,
                      .out = out.all().data() + first,
                      .out_stride = out.stride()};
    if (dense.size() > 1) multiply_dense<kTileRows>(panel, input, dense);
    if (dense.size() == 1) multiply_dense<1>(panel, input, dense);
    if (dense.size() < input.count()) multiply_sparse(panel, input);
  }
}

float exact_dot(const Weights& table, size_t row, std::span<const float> input) {
  const std::span codes = table[row];
  F32 sums[4] = {Zero(f32), Zero(f32), Zero(f32), Zero(f32)};
  for (size_t i = 0; i < codes.size(); i += 4 * kLanes) {
    for (size_t v = 0; v < 4; ++v) {
      sums[v] = MulAdd(load_as_floats(&codes[i + v * kLanes]), LoadU(f32, &input[i + v * kLanes]), sums[v]);
    }
  }
  return ReduceSum(f32, (sums[0] + sums[1]) + (sums[2] + sums[3])) * table.scales[row];
}

}  // namespace sotto

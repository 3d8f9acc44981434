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
};

template <size_t kRows>
HWY_INLINE void multiply_tile(const Panel& panel, const QuantizedRows::Group* input, float* out, size_t out_stride) {
  F32 totals[kRows][kVectors];
  for (auto& row : totals) std::ranges::fill(row, Zero(f32));

  const int8_t* weights = panel.values;
  for (size_t g = 0; g < panel.groups; ++g) {
    const QuantizedRows::Group* groups[kRows];
    I32 sums[kRows][kVectors];
    for (size_t r = 0; r < kRows; ++r) {
      groups[r] = input + r * panel.groups + g;
      const auto minus_zero = BitCast(i16, Set(i32, groups[r]->minus_zero));
      for (size_t v = 0; v < kVectors; ++v) {
        // Widened without their sign, so that the upper half of each lane adds nothing.
        const auto weight_sums = LoadU(narrow_i16, panel.sums + g * kPanel + v * kLanes);
        const auto widened = PromoteTo(i32, BitCast(RebindToUnsigned<decltype(narrow_i16)>(), weight_sums));
        sums[r][v] = WidenMulPairwiseAdd(i32, BitCast(i16, widened), minus_zero);
      }
    }
    HWY_UNROLL(1)
    for (size_t k = 0; k < kGroup; k += 4, weights += 4 * kPanel) {
      U8 quads[kRows];
      for (size_t r = 0; r < kRows; ++r) {
        int32_t quad = 0;
        hwy::CopyBytes<4>(groups[r]->codes + k, &quad);
        quads[r] = BitCast(u8, Set(i32, quad));
      }
      for (size_t v = 0; v < kVectors; ++v) {
        const I8 w = LoadU(i8, weights + v * kVectorBytes);
        for (size_t r = 0; r < kRows; ++r) sums[r][v] = dot(quads[r], w, sums[r][v]);
      }
    }
    for (size_t r = 0; r < kRows; ++r) {
      const F32 scale = Set(f32, groups[r]->scale);
      for (size_t v = 0; v < kVectors; ++v) totals[r][v] = MulAdd(ConvertTo(f32, sums[r][v]), scale, totals[r][v]);
    }
  }

  for (size_t v = 0; v < kVectors; ++v) {
    const F32 scale = LoadU(f32, panel.scales + v * kLanes);
    const F32 bias = panel.bias ? LoadU(f32, panel.bias + v * kLanes) : Zero(f32);
    for (size_t r = 0; r < kRows; ++r)
      StoreU(MulAdd(totals[r][v], scale, bias), f32, out + r * out_stride + v * kLanes);
  }
}

/// Covers `count` rows with the largest tiles that fit. Browsers optimise a function between its calls, never
/// during one, so this stays a function of its own.
template <size_t kRows>
HWY_NOINLINE void multiply_panel(const Panel& panel, const QuantizedRows::Group* input, size_t count, float* out,
                                 size_t out_stride) {
  for (; count >= kRows; count -= kRows, input += kRows * panel.groups, out += kRows * out_stride) {
    multiply_tile<kRows>(panel, input, out, out_stride);
  }
  if constexpr (kRows > 1) {
    if (count > 0) multiply_panel<kRows / 2>(panel, input, count, out, out_stride);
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
  const auto multiply_rows = input.count() == 1 ? multiply_panel<1> : multiply_panel<kTileRows>;
  for (size_t first = 0; first < out.stride(); first += kPanel) {
    const Panel panel{.values = values_ + first * depth_,
                      .sums = sums_.data() + first * groups,
                      .scales = &scales_[first],
                      .bias = bias.empty() ? nullptr : &bias[first],
                      .groups = groups};
    multiply_rows(panel, input[0], input.count(), out.all().data() + first, out.stride());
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

#include "core/kernels/matmul.h"

#include <algorithm>
#include <array>

#include "core/kernels/tiles.h"

namespace sotto {
using namespace simd;
using namespace tiles;
namespace {

constexpr size_t kTileRows = kLanes == 16 ? 4 : 2;  ///< As many rows' sums as stay in registers.
constexpr size_t kPassRows = 32;                    ///< Rows that go through a panel together.

/// Calls `tile` with the number of rows in each tile, as a constant, and the first of them.
HWY_INLINE void for_each_tile(size_t count, auto tile) {
  size_t r = 0;
  for (; r + kTileRows <= count; r += kTileRows) tile(std::integral_constant<size_t, kTileRows>(), r);
  for (; r < count; ++r) tile(std::integral_constant<size_t, 1>(), r);
}

struct Panel {
  Block first;
  size_t groups;
  const float* rooms;  ///< Null for wide sums.
  const float* scales;
  const float* bias;  ///< Null for none.
};

/// Takes all rows through one block before the next. WebAssembly cannot prefetch, but at this even pace the
/// processor does, and weights that come from main memory cost nothing extra.
/// Browsers optimise a function between its calls, never during one, so this stays a function of its own.
template <Sums kWidth, size_t kMostRows>
HWY_NOINLINE void multiply_panel(const Panel& panel, const Group* input, size_t count, float* out, size_t out_stride) {
  if constexpr (kMostRows == 1) count = 1;
  F32 totals[kMostRows * kVectors];
  std::fill_n(totals, count * kVectors, Zero(f32));
  const size_t groups = panel.groups;
  Block block = panel.first;
  for (size_t g = 0; g < groups; ++g, block.weights += kGroup * kPanel, block.sums += kPanel) {
    const auto wide = [&](auto rows, size_t r) {
      using Dot = std::conditional_t<kWidth == Sums::kWide, QuadDot, WidenedPairDot>;
      multiply_wide<rows, Dot>(block, input + r * groups + g, groups, totals + r * kVectors);
    };
    // One row would not repay the block's run sums.
    if constexpr (kWidth == Sums::kWide || kMostRows == 1) {
      for_each_tile(count, wide);
    } else {
      const RunSums run_sums(block);
      const float room = panel.rooms[g];
      for_each_tile(count, [&](auto rows, size_t r) {
        const Group* first = input + r * groups + g;
        float square = first->square;
        for (size_t i = 1; i < rows; ++i) square = std::max(square, first[i * groups].square);
        if (4 * square <= room)
          return multiply_narrow<rows, true>(block, run_sums, first, groups, totals + r * kVectors);
        if (square <= room) return multiply_narrow<rows, false>(block, run_sums, first, groups, totals + r * kVectors);
        wide(rows, r);
      });
    }
  }
  for (size_t v = 0; v < kVectors; ++v) {
    const F32 scale = LoadU(f32, panel.scales + v * kLanes);
    const F32 bias = panel.bias ? LoadU(f32, panel.bias + v * kLanes) : Zero(f32);
    for (size_t r = 0; r < count; ++r) {
      StoreU(MulAdd(totals[r * kVectors + v], scale, bias), f32, out + r * out_stride + v * kLanes);
    }
  }
}

template <Sums kWidth>
void multiply_rows(const Panel& panel, const QuantizedRows& input, float* out, size_t out_stride) {
  if (input.count() == 1) return multiply_panel<kWidth, 1>(panel, input[0], 1, out, 0);
  for (size_t row = 0; row < input.count(); row += kPassRows) {
    const size_t count = std::min(kPassRows, input.count() - row);
    multiply_panel<kWidth, kPassRows>(panel, input[row], count, out + row * out_stride, out_stride);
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

Sums fastest_sums() { return dot_is_emulated() ? Sums::kNarrow : Sums::kWide; }

Panels::Panels(size_t channels, size_t depth, Sums width)
    : channels_(channels),
      depth_(depth),
      sums_(padded(channels) * depth / kGroup),
      scales_(padded(channels)),
      rooms_(kHasPairDot && width == Sums::kNarrow ? padded(channels) / kPanel * depth / kGroup : 0) {}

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
      StoreU(DemoteTo(channel_i16, ShiftRight<hwy::FloorLog2(kDotScale)>(sum)), channel_i16, sums + c);
    }
    if (kHasPairDot && !rooms_.empty())
      rooms_[(first_channel / kPanel * depth_ + group) / kGroup] = room_beside({panel + group * kPanel, sums});
  }
}

Panels Panels::in_place(const Weights& weights, Sums width) {
  Panels panels(weights.rows, padded(weights.columns), width);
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

void Panels::restore(std::span<int8_t> rows) const {
  constexpr size_t kSwap = kDotOrder == DotOrder::kStraight ? 0 : 1;
  for (size_t channel = 0; channel < padded(channels_); ++channel) {
    const int8_t* words = values_ + channel / kPanel * kPanel * depth_ + channel % kPanel * 4;
    HWY_UNROLL(1)
    for (size_t k = 0; k < depth_; ++k) rows[channel * depth_ + k] = words[k / 4 * 4 * kPanel + (k % 4 ^ kSwap)];
  }
}

Panels Panels::gather(const Weights& table, std::span<const int32_t> rows) {
  Panels panels(rows.size(), padded(table.columns), fastest_sums());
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
  for (size_t first = 0; first < out.stride(); first += kPanel) {
    const Panel panel{.first = {values_ + first * depth_, sums_.data() + first * groups},
                      .groups = groups,
                      .rooms = rooms_.empty() ? nullptr : &rooms_[first / kPanel * groups],
                      .scales = &scales_[first],
                      .bias = bias.empty() ? nullptr : &bias[first]};
    if (kHasPairDot && panel.rooms) {
      multiply_rows<Sums::kNarrow>(panel, input, out.all().data() + first, out.stride());
    } else {
      multiply_rows<Sums::kWide>(panel, input, out.all().data() + first, out.stride());
    }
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

#include "core/kernels/sketch.h"

#include <algorithm>
#include <cmath>

#include "core/kernels/quantize.h"
#include "core/kernels/simd.h"

namespace sotto {
using namespace simd;
namespace {

// The best four levels for a standard normal variable (Lloyd and Max), and the boundary between the two sizes.
constexpr float kSmall = 0.4528f;
constexpr float kLarge = 1.510f;
constexpr float kBoundary = 0.9816f;
/// By code: bit 0 is the size and bit 1 the sign.
constexpr float kLevels[4] = {kSmall, kLarge, -kSmall, -kLarge};

constexpr size_t kBytes = 4 * kLanes;
/// Rows scanned together. With more, their sums no longer fit in registers.
constexpr size_t kBlock = std::min(2 * kBytes, kGroup);
constexpr size_t kVectors = kBlock / kBytes;
/// Table entries are this plus or minus at most 63, so that two of them add up within a byte.
constexpr int kTableZero = 64;
/// The sum of this many bytes of codes stays within 16 bits.
constexpr size_t kRun = 256;
constexpr size_t kSampledRows = 2048;

/// Fills a table of 16 entries for each pair of columns, in the order of the codes. Returns the value of one unit.
float fill_tables(std::span<const float> input, uint8_t* tables) {
  const size_t quarter = input.size() / 4;
  const auto pair = [&](size_t table) { return &input[table / 2 + table % 2 * 2 * quarter]; };
  float largest = 1e-30f;
  for (size_t t = 0; t < 2 * quarter; ++t)
    largest = std::max(largest, std::abs(pair(t)[0]) + std::abs(pair(t)[quarter]));
  const float unit = largest * kLarge / (kTableZero - 1);

  float levels[2][16];
  for (size_t code = 0; code < 16; ++code) {
    levels[0][code] = kLevels[code % 4] / unit;
    levels[1][code] = kLevels[code / 4] / unit;
  }
  constexpr Rebind<uint8_t, decltype(i32)> entries;
  for (size_t t = 0; t < 2 * quarter; ++t) {
    for (size_t code = 0; code < 16; code += kLanes) {
      const F32 product = MulAdd(Set(f32, pair(t)[0]), LoadU(f32, &levels[0][code]),
                                 Set(f32, pair(t)[quarter]) * LoadU(f32, &levels[1][code]));
      StoreU(DemoteTo(entries, round_small(product) + Set(i32, kTableZero)), entries, tables + 16 * t + code);
    }
  }
  return unit;
}

/// Adds the table entries of `count` bytes of codes to the totals of a block's rows.
HWY_NOINLINE void scan(const uint8_t* codes, const uint8_t* tables, size_t count, float* totals) {
  // Bytes are summed two to a 16-bit lane. The high ones are also summed alone, which recovers the low ones.
  U16 both[kVectors];
  U16 high[kVectors];
  std::ranges::fill(both, Zero(u16));
  std::ranges::fill(high, Zero(u16));
  const U8 nibble = constant<uint8_t{15}>();
  HWY_UNROLL(1)
  for (size_t j = 0; j < count; ++j, codes += kBlock, tables += 32) {
    const U8 first = LoadDup128(u8, tables);
    const U8 second = LoadDup128(u8, tables + 16);
    for (size_t v = 0; v < kVectors; ++v) {
      const U8 bytes = LoadU(u8, codes + v * kBytes);
      const U8 upper = BitCast(u8, ShiftRight<4>(BitCast(u16, bytes)));
      const U16 entries = BitCast(u16, look_up(first, bytes & nibble) + look_up(second, upper & nibble));
      both[v] += entries;
      high[v] += ShiftRight<8>(entries);
    }
  }
  const I32 zero = Set(i32, static_cast<int>(count) * 2 * kTableZero);
  const auto add = [&](I32 sums) {
    StoreU(LoadU(f32, totals) + ConvertTo(f32, sums - zero), f32, totals);
    totals += kLanes;
  };
  for (size_t v = 0; v < kVectors; ++v) {
    const U16 low = both[v] - ShiftLeft<8>(high[v]);
    for (const U16 sums : {InterleaveWholeLower(u16, low, high[v]), InterleaveWholeUpper(u16, low, high[v])}) {
      add(PromoteLowerTo(i32, sums));
      add(PromoteUpperTo(i32, sums));
    }
  }
}

}  // namespace

Sketch::Sketch(const Weights& table)
    : depth_(padded(table.columns)),
      means_(depth_),
      deviations_(depth_),
      scales_(padded(table.rows)),
      codes_(scales_.size() * depth_ / 4) {
  measure_columns(table);
  std::vector<float> values(depth_);
  for (size_t row = 0; row < scales_.size(); ++row) {
    dequantize(table, row, 1, values);
    encode_row(row, values);
  }
}

void Sketch::measure_columns(const Weights& table) {
  const size_t count = std::min(table.rows, kSampledRows);
  const float share = 1 / static_cast<float>(count);
  std::vector<float> values(depth_);
  for (size_t sample = 0; sample < count; ++sample) {
    dequantize(table, sample * table.rows / count, 1, values);
    for (size_t i = 0; i < depth_; ++i) {
      means_[i] += values[i] * share;
      deviations_[i] += values[i] * values[i] * share;
    }
  }
  for (size_t i = 0; i < depth_; ++i)
    deviations_[i] = std::sqrt(std::max(deviations_[i] - means_[i] * means_[i], 1e-20f));
}

HWY_NOINLINE void Sketch::encode_row(size_t row, std::span<float> values) {
  F32 squares = Zero(f32);
  for (size_t i = 0; i < depth_; i += kLanes) {
    const F32 standard = (LoadU(f32, &values[i]) - LoadU(f32, &means_[i])) / LoadU(f32, &deviations_[i]);
    StoreU(standard, f32, &values[i]);
    squares = MulAdd(standard, standard, squares);
  }
  const F32 boundary = Set(f32, kBoundary * std::sqrt(ReduceSum(f32, squares) / static_cast<float>(depth_)));

  const size_t quarter = depth_ / 4;
  uint8_t* out = codes_.data() + row / kBlock * kBlock * quarter + row % kBlock;
  F32 overlap = Zero(f32);
  F32 energy = Zero(f32);
  for (size_t j = 0; j < quarter; j += kLanes) {
    I32 bytes = Zero(i32);
    for (size_t n = 4; n-- > 0;) {
      const F32 value = LoadU(f32, &values[j + n * quarter]);
      const auto large = Abs(value) > boundary;
      const I32 sign = BroadcastSignBit(BitCast(i32, value)) & Set(i32, 2);
      bytes = ShiftLeft<2>(bytes) | sign | IfThenElseZero(RebindMask(i32, large), Set(i32, 1));
      const F32 level = IfThenElse(large, Set(f32, kLarge), Set(f32, kSmall));
      overlap = MulAdd(Abs(value), level, overlap);
      energy = MulAdd(level, level, energy);
    }
    int32_t lanes[kLanes];
    StoreU(bytes, i32, lanes);
    for (size_t lane = 0; lane < kLanes; ++lane) out[(j + lane) * kBlock] = static_cast<uint8_t>(lanes[lane]);
  }
  scales_[row] = ReduceSum(f32, overlap) / ReduceSum(f32, energy);  // Least squares.
}

void Sketch::estimate(std::span<const float> input, std::span<float> out) const {
  std::vector<float> standard(depth_);
  float shared = 0;
  for (size_t i = 0; i < depth_; ++i) {
    standard[i] = input[i] * deviations_[i];
    shared += input[i] * means_[i];
  }
  const size_t quarter = depth_ / 4;
  Buffer<uint8_t> tables(32 * quarter);
  const F32 unit = Set(f32, fill_tables(standard, tables.data()));

  for (size_t first = 0; first < scales_.size(); first += kBlock) {
    float totals[kBlock] = {};
    for (size_t j = 0; j < quarter; j += kRun) {
      scan(codes_.data() + first * quarter + j * kBlock, tables.data() + 32 * j, std::min(kRun, quarter - j), totals);
    }
    for (size_t i = 0; i < kBlock; i += kLanes) {
      const F32 scale = LoadU(f32, &scales_[first + i]) * unit;
      StoreU(MulAdd(LoadU(f32, totals + i), scale, Set(f32, shared)), f32, &out[first + i]);
    }
  }
}

}  // namespace sotto

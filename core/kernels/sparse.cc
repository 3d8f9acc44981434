#include "core/kernels/sparse.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

#include "core/kernels/elementwise.h"
#include "core/kernels/simd.h"

namespace sotto {
using namespace simd;
namespace {

constexpr size_t kBlock = 16;
constexpr size_t kBytes = 4 * kLanes;
constexpr size_t kStep = 4;  ///< Terms that are added in one pass over the sums.

/// The inputs that are not 0, as 16-bit integers, and the weights of each. Zeros fill up the last step.
struct Terms {
  std::vector<const int8_t*> weights;
  std::vector<int16_t> inputs;
  float scale = 0;
};

/// Transposes 16 x 16 bytes. Each round interleaves the upper half of the rows with the lower, and four make a turn.
HWY_NOINLINE void transpose_block(const int8_t* from, size_t from_stride, int8_t* to, size_t to_stride) {
  constexpr Full128<int8_t> bytes;
  Vec<decltype(bytes)> rows[2][kBlock];
  for (size_t r = 0; r < kBlock; ++r) rows[0][r] = LoadU(bytes, from + r * from_stride);
  for (size_t round = 0; round < 4; ++round) {
    const auto& old = rows[round % 2];
    for (size_t r = 0; r < kBlock / 2; ++r) {
      rows[1 - round % 2][2 * r] = InterleaveLower(bytes, old[r], old[r + kBlock / 2]);
      rows[1 - round % 2][2 * r + 1] = InterleaveUpper(bytes, old[r], old[r + kBlock / 2]);
    }
  }
  for (size_t r = 0; r < kBlock; ++r) StoreU(rows[0][r], bytes, to + r * to_stride);
}

HWY_NOINLINE void transpose(const int8_t* from, size_t rows, size_t columns, int8_t* to) {
  for (size_t r = 0; r < rows; r += kBlock) {
    for (size_t c = 0; c < columns; c += kBlock)
      transpose_block(from + r * columns + c, columns, to + c * rows + r, rows);
  }
}

HWY_NOINLINE void list_terms(std::span<const float> input, const int8_t* weights, size_t stride, Terms& terms) {
  Buffer<uint32_t> buffer(input.size());
  uint32_t* places = buffer.data();
  size_t count = 0;
  for (size_t first = 0; first < input.size(); first += kGroup) {
    uint64_t present = 0;
    for (size_t i = 0; i < kGroup; i += kBytes) {
      const auto mask = [&](size_t v) {
        return BitCast(i32, VecFromMask(f32, LoadU(f32, &input[first + i + v * kLanes]) != Zero(f32)));
      };
      const I8 bytes =
          OrderedDemote2To(i8, OrderedDemote2To(i16, mask(0), mask(1)), OrderedDemote2To(i16, mask(2), mask(3)));
      present |= BitsFromMask(i8, MaskFromVec(bytes)) << i;
    }
    for (; present != 0; present &= present - 1) places[count++] = first + std::countr_zero(present);
  }
  // The scale keeps each input within 16 bits, and any sum of products within 32.
  float bound = 1e-30f;
  float total = 0;
  for (const uint32_t place : std::span(places, count)) {
    bound = std::max(bound, std::abs(input[place]));
    total += std::abs(input[place]);
  }
  terms.scale = std::max(bound / 32767, total / 0x1p23f);
  terms.weights.assign(hwy::RoundUpTo(count, kStep), weights);
  terms.inputs.assign(terms.weights.size(), 0);
  for (size_t t = 0; t < count; ++t) {
    terms.weights[t] += places[t] * stride;
    terms.inputs[t] = static_cast<int16_t>(GetLane(round_small(Set(f32, input[places[t]] / terms.scale))));
    // Asking for all the cache lines at once lets their latencies overlap. WebAssembly has no prefetch.
    for (size_t line = 0; line < stride; line += 64)
      static_cast<void>(*static_cast<const volatile int8_t*>(terms.weights[t] + line));
  }
}

/// Adds `kStep` terms to `sums`, two at a time, so that one instruction multiplies and adds both.
HWY_NOINLINE void add_terms(const int8_t* const* weights, const int16_t* inputs, std::span<int32_t> sums) {
  std::array<const int8_t*, kStep> rows{};
  std::array<int32_t, kStep / 2> factors{};
  std::copy_n(weights, kStep, rows.begin());
  std::memcpy(factors.data(), inputs, sizeof factors);
  HWY_UNROLL(1)
  for (size_t first = 0; first < sums.size(); first += kBytes) {
    I32 four[4];
    for (size_t v = 0; v < 4; ++v) four[v] = LoadU(i32, &sums[first] + v * kLanes);
    for (size_t t = 0; t < kStep; t += 2) {
      const I8 a = LoadU(i8, rows[t] + first);
      const I8 b = LoadU(i8, rows[t + 1] + first);
      const I16 both = BitCast(i16, Set(i32, factors[t / 2]));
      I32* sum = four;
      for (const I8 pairs : {InterleaveWholeLower(i8, a, b), InterleaveWholeUpper(i8, a, b)}) {
        *sum++ += WidenMulPairwiseAdd(i32, PromoteLowerTo(i16, pairs), both);
        *sum++ += WidenMulPairwiseAdd(i32, PromoteUpperTo(i16, pairs), both);
      }
    }
    for (size_t v = 0; v < 4; ++v) StoreU(four[v], i32, &sums[first] + v * kLanes);
  }
}

}  // namespace

Columns::Columns(const Weights& weights) : weights_(weights) {
  const std::vector<int8_t> original(weights.values.begin(), weights.values.end());
  transpose(original.data(), padded(weights.rows), padded(weights.columns), weights.values.data());
}

void Columns::restore(std::span<int8_t> rows) const {
  transpose(weights_.values.data(), padded(weights_.columns), padded(weights_.rows), rows.data());
}

void Columns::multiply(const Rows& input, std::span<const float> bias, Rows& out) const {
  out.reshape(input.count(), weights_.rows);
  Terms terms;
  std::vector<int32_t> sums;
  for (size_t r = 0; r < input.count(); ++r) {
    list_terms(input[r], weights_.values.data(), out.stride(), terms);
    sums.assign(out.stride(), 0);
    for (size_t t = 0; t < terms.inputs.size(); t += kStep) add_terms(&terms.weights[t], &terms.inputs[t], sums);
    for (size_t i = 0; i < sums.size(); i += kLanes) {
      const F32 scale = LoadU(f32, &weights_.scales[i]) * Set(f32, terms.scale);
      StoreU(ConvertTo(f32, LoadU(i32, &sums[i])) * scale, f32, &out[r][i]);
    }
    if (!bias.empty()) add(bias, out[r]);
  }
}

}  // namespace sotto

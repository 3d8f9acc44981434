#include "core/kernels/attention.h"

#include <algorithm>
#include <array>

#include "core/kernels/exp.h"
#include "core/kernels/simd.h"

namespace sotto {
using namespace simd;
namespace {

/// Heads are walked in blocks of this many floats. Published models' head sizes are multiples of it.
constexpr size_t kBlock = 16;
constexpr size_t kVectors = kBlock / kLanes;

/// Past the end, the last row repeats.
HWY_INLINE std::array<const float*, 4> four_from(std::span<const float* const> rows, size_t first) {
  const auto row = [&](size_t k) { return rows[std::min(first + k, rows.size() - 1)]; };
  return {row(0), row(1), row(2), row(3)};
}

/// Scores four keys at a time, which share each load of the query. Row k of `scores` has key k's score for each head.
void score_keys(const AttentionShape& shape, const float* query, std::span<const float* const> keys, Rows& scores) {
  const size_t head_size = shape.head_size;
  const size_t whole = head_size / kBlock * kBlock;
  const size_t stride = scores.stride();
  for (size_t first = 0; first < keys.size(); first += 4) {
    const std::array four = four_from(keys, first);
    float* out = scores[first].data();
    for (size_t head = 0, start = 0; head < shape.heads; ++head, start += head_size) {
      F32 sums[4] = {Zero(f32), Zero(f32), Zero(f32), Zero(f32)};
      for (size_t i = start; i < start + whole; i += kBlock) {
        for (size_t v = 0; v < kVectors; ++v) {
          const F32 q = LoadU(f32, query + i + v * kLanes);
          for (size_t k = 0; k < 4; ++k) sums[k] = MulAdd(q, LoadU(f32, four[k] + i + v * kLanes), sums[k]);
        }
      }
      for (size_t k = 0; k < 4; ++k) out[k * stride + head] = ReduceSum(f32, sums[k]);
      HWY_UNROLL(1)
      for (size_t i = start + whole; i < start + head_size; ++i) {
        for (size_t k = 0; k < 4; ++k) out[k * stride + head] += query[i] * four[k][i];
      }
    }
  }
}

/// Softmax down each column, so with one head in each lane.
void scores_to_weights(const AttentionShape& shape, const RelativeBias& bias, size_t count, Rows& scores) {
  const size_t stride = scores.stride();
  const size_t reach = bias.table.size() / stride / 2;
  for (size_t head = 0; head < shape.heads; head += kLanes) {
    float* column = &scores[0][head];
    const auto in_use = FirstN(f32, shape.heads - head);
    F32 highest = Set(f32, -1e30f);
    for (size_t k = 0; k < count; ++k) {
      F32 score = IfThenElseZero(in_use, LoadU(f32, column + k * stride)) * Set(f32, shape.scale);
      if (!bias.table.empty()) {
        const size_t row = std::clamp(k + reach, bias.query_position, bias.query_position + 2 * reach);
        score += LoadU(f32, &bias.table[(row - bias.query_position) * stride + head]);
      }
      StoreU(score, f32, column + k * stride);
      highest = Max(highest, score);
    }
    F32 total = Zero(f32);
    for (size_t k = 0; k < count; ++k) {
      // The floor keeps products with these weights from becoming denormal, which is slow on many processors.
      const F32 weight = exp(Max(LoadU(f32, column + k * stride) - highest, Set(f32, -40)));
      StoreU(weight, f32, column + k * stride);
      total += weight;
    }
    const F32 inverse = Set(f32, 1) / total;
    for (size_t k = 0; k < count; ++k) StoreU(LoadU(f32, column + k * stride) * inverse, f32, column + k * stride);
  }
}

/// Adds four values at a time to `out`, so that each is read from front to back.
void mix_values(const AttentionShape& shape, std::span<const float* const> values, const Rows& weights, float* out) {
  const size_t head_size = shape.head_size;
  const size_t stride = weights.stride();
  for (size_t first = 0; first < values.size(); first += 4) {
    const std::array four = four_from(values, first);
    const float* rows = weights[first].data();
    for (size_t head = 0, i = 0; head < shape.heads; ++head) {
      const size_t end = i + head_size;
      float shares[4];
      for (size_t k = 0; k < 4; ++k) shares[k] = first + k < values.size() ? rows[k * stride + head] : 0;
      HWY_UNROLL(1)
      for (; i + kLanes <= end; i += kLanes) {
        F32 sum = LoadU(f32, out + i);
        for (size_t k = 0; k < 4; ++k) sum = MulAdd(Set(f32, shares[k]), LoadU(f32, four[k] + i), sum);
        StoreU(sum, f32, out + i);
      }
      HWY_UNROLL(1)
      for (; i < end; ++i) {
        for (size_t k = 0; k < 4; ++k) out[i] += shares[k] * four[k][i];
      }
    }
  }
}

}  // namespace

void attend(const AttentionShape& shape, std::span<const float> query, const AttentionMemory& memory,
            const RelativeBias& bias, Rows& scratch, std::span<float> out) {
  scratch.reshape(padded(memory.keys.size()), shape.heads);
  score_keys(shape, query.data(), memory.keys, scratch);
  scores_to_weights(shape, bias, memory.keys.size(), scratch);
  std::ranges::fill(out, 0.0f);
  mix_values(shape, memory.values, scratch, out.data());
}

}  // namespace sotto

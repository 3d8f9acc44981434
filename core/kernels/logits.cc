#include "core/kernels/logits.h"

#include <algorithm>
#include <cmath>

#include "core/kernels/exp.h"
#include "core/kernels/simd.h"

namespace sotto {
using namespace simd;
namespace {

constexpr size_t kBlock = 4 * kLanes;
/// Even 65,000 logits this far under the highest change the normaliser by only 0.001.
constexpr float kNegligible = 18;

HWY_INLINE F32 block_max(const float* values) {
  return Max(Max(LoadU(f32, values), LoadU(f32, values + kLanes)),
             Max(LoadU(f32, values + 2 * kLanes), LoadU(f32, values + 3 * kLanes)));
}

}  // namespace

std::vector<size_t> top_k(std::span<const float> logits, size_t count) {
  std::vector<size_t> places;
  if (count == 0) return places;
  const auto better = [&](size_t a, size_t b) { return logits[a] > logits[b] || (logits[a] == logits[b] && a < b); };

  // Values above the bar are collected, and whenever there are twice enough the bar rises to the worst one needed.
  // Nearly all blocks then fail one comparison. A NaN never passes.
  float bar = kImpossible;
  places.reserve(2 * count + kBlock);
  for (size_t first = 0; first < logits.size(); first += kBlock) {
    if (AllFalse(f32, block_max(&logits[first]) > Set(f32, bar))) continue;
    for (size_t i = first; i < first + kBlock; ++i) {
      if (logits[i] > bar) places.push_back(i);
    }
    if (places.size() < 2 * count) continue;
    std::ranges::nth_element(places, places.begin() + static_cast<ptrdiff_t>(count) - 1, better);
    places.resize(count);
    bar = logits[places.back()];
  }
  std::ranges::sort(places, better);
  places.resize(std::min(places.size(), count));
  return places;
}

float log_sum_exp(std::span<const float> logits) {
  F32 highest = Set(f32, kImpossible);
  for (size_t i = 0; i < logits.size(); i += kBlock) highest = Max(highest, block_max(&logits[i]));
  highest = MaxOfLanes(f32, highest);
  F32 total = Zero(f32);
  const F32 floor = highest - Set(f32, kNegligible);
  for (size_t first = 0; first < logits.size(); first += kBlock) {
    if (AllFalse(f32, block_max(&logits[first]) > floor)) continue;
    for (size_t i = 0; i < kBlock; i += kLanes) total += exp(LoadU(f32, &logits[first + i]) - highest);
  }
  return GetLane(highest) + std::log(ReduceSum(f32, total));
}

}  // namespace sotto

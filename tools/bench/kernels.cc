// Prints each hot kernel's speed beside the limit that this machine sets it, as a Markdown table. A limit is a bare
// loop that does only the kernel's scarcest work: its multiplications, or reading as many bytes as it reads.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>
#include <vector>

#include "core/kernels/attention.h"
#include "core/kernels/matmul.h"
#include "core/kernels/simd.h"
#include "core/kernels/sketch.h"
#include "core/kernels/sparse.h"

namespace sotto {
using namespace simd;
namespace {

// The sizes of t5-small.
constexpr size_t kWidth = 512;
constexpr size_t kFeedForward = 2048;
constexpr size_t kVocabulary = 32128;
constexpr size_t kSourceTokens = 20;
constexpr double kNonZeroShare = 0.05;
constexpr size_t kMatrixBytes = kWidth * kFeedForward;

constexpr size_t kChains = 8;  ///< Enough independent sums to hide any instruction's latency.
constexpr std::chrono::milliseconds kTimeEach{400};

/// Billions of `units` a second, in the fastest of many runs: the one that nothing else disturbed.
double best_rate(size_t units, auto work) {
  using Clock = std::chrono::steady_clock;
  // Short work is repeated, to outlast the clock's steps.
  const size_t repeats = 1 + (size_t{1} << 23) / units;
  std::chrono::duration<double, std::nano> best = std::chrono::hours(1);
  for (auto start = Clock::now(), end = start + kTimeEach; start < end; start = Clock::now()) {
    for (size_t i = 0; i < repeats; ++i) work();
    best = std::min<decltype(best)>(best, Clock::now() - start);
  }
  return static_cast<double>(units * repeats) / best.count();
}

/// Keeps the compiler from dropping a result.
template <class Vector>
HWY_INLINE void keep(const Vector (&sums)[kChains]) {
  [[maybe_unused]] static volatile int32_t kept;
  for (const Vector& sum : sums) kept = ReduceSum(i32, BitCast(i32, sum));
}

/// Applies `step` to each of `kChains` sums, `count` times.
template <class Vector>
HWY_NOINLINE void repeat(size_t count, auto step) {
  static volatile int32_t unknown = 1;
  Vector sums[kChains];
  for (Vector& sum : sums) sum = BitCast(DFromV<Vector>(), Set(i32, int32_t{unknown}));
  HWY_UNROLL(1)
  for (size_t i = 0; i < count; ++i) {
    for (size_t chain = 0; chain < kChains; ++chain) sums[chain] = step(sums[chain], i * kChains + chain);
  }
  keep(sums);
}

/// Of a `step` that makes `products` multiply-adds, with all its operands in registers.
template <class Vector>
double arithmetic_limit(size_t products, auto step) {
  constexpr size_t kCount = 4096;
  return best_rate(kCount * kChains * products,
                   [&] { repeat<Vector>(kCount, [=](Vector sum, size_t /*index*/) { return step(sum); }); });
}

double integer_limit() {
  const U8 codes = constant<uint8_t{3}>();
  if (fastest_sums() == Sums::kWide)
    return arithmetic_limit<I32>(4 * kLanes, [=](I32 sum) { return dot(codes, BitCast(i8, sum), sum); });
  return arithmetic_limit<I16>(4 * kLanes, [=](I16 sum) { return sum + pair_dot(codes, BitCast(i8, sum)); });
}

double float_limit() {
  const F32 one = constant<1.0f>();
  return arithmetic_limit<F32>(kLanes, [=](F32 sum) { return MulAdd(sum, one, one); });
}

double read_limit(size_t bytes) {
  const std::vector<int32_t> memory(bytes / sizeof(int32_t), 1);
  const auto read = [words = memory.data()](I32 sum, size_t index) { return sum + LoadU(i32, words + index * kLanes); };
  return best_rate(bytes, [&] { repeat<I32>(memory.size() / kLanes / kChains, read); });
}

Rows random_rows(size_t count, size_t width) {
  static std::mt19937 random;
  std::normal_distribution<float> normal;
  Rows rows(count, width);
  std::ranges::generate(rows.all(), [&] { return normal(random); });
  return rows;
}

struct RandomWeights {
  RandomWeights(size_t rows, size_t columns)
      : values(rows * columns), scales(rows), view{values, scales, rows, columns} {
    const Rows floats = random_rows(kGroup, columns);
    for (size_t r = 0; r < kGroup; ++r) scales[r] = quantize_weights(floats[r], view[r]);
    for (size_t r = kGroup; r < rows; ++r) {
      std::ranges::copy(view[r % kGroup], view[r].begin());
      scales[r] = scales[r % kGroup];
    }
  }
  std::vector<int8_t> values;
  std::vector<float> scales;
  Weights view;
};

double product_rate(size_t rows, size_t bytes) {
  const RandomWeights weights(bytes / kWidth, kWidth);
  const Panels panels = Panels::in_place(weights.view);
  QuantizedRows input;
  input.assign(random_rows(rows, kWidth));
  Rows out;
  return best_rate(rows * bytes, [&] { panels.multiply(input, {}, out); });
}

double sketch_rate() {
  const Sketch sketch(RandomWeights(kVocabulary, kWidth).view);
  const Rows input = random_rows(1, kWidth);
  Rows out(1, kVocabulary);
  return best_rate(kVocabulary * kWidth / 4, [&] { sketch.estimate(input[0], out[0]); });
}

double sparse_rate() {
  const RandomWeights weights(kWidth, kFeedForward);
  const Columns columns(weights.view);
  Rows input = random_rows(kSourceTokens, kFeedForward);
  std::mt19937 random;
  std::bernoulli_distribution is_kept(kNonZeroShare);
  size_t kept = 0;
  for (float& value : input.all()) is_kept(random) ? ++kept : value = 0;
  Rows out;
  return best_rate(kept * kWidth, [&] { columns.multiply(input, {}, out); });
}

double attention_rate() {
  const Rows rows = random_rows(2 * kSourceTokens + 1, kWidth);
  AttentionMemory memory;
  for (size_t k = 0; k < kSourceTokens; ++k) memory.add(rows[2 * k + 1].data(), rows[2 * k + 2].data());
  Rows scratch;
  Rows out(1, kWidth);
  return best_rate(2 * kSourceTokens * kWidth,
                   [&] { attend({.heads = 8, .head_size = kWidth / 8}, rows[0], memory, {}, scratch, out[0]); });
}

void print_row(const char* kernel, const char* unit, double rate, const char* limited_by, double limit) {
  std::printf("| %s | %.1f %s | %s | %.1f %s | %.0f%% |\n", kernel, rate, unit, limited_by, limit, unit,
              100 * rate / limit);
}

void print_table() {
  std::printf("| Kernel | Speed | Its limit | The limit's speed | Share |\n| --- | --- | --- | --- | --- |\n");
  const char* products = fastest_sums() == Sums::kWide ? "int8 products, 32-bit sums" : "int8 products, 16-bit sums";
  const double integers = integer_limit();
  print_row("Matrix product, 20 rows", "GMAC/s", product_rate(kSourceTokens, kMatrixBytes), products, integers);
  print_row("Matrix product, 4 rows", "GMAC/s", product_rate(4, kMatrixBytes), products, integers);
  const auto one_row = [](const char* kernel, size_t bytes) {
    print_row(kernel, "GB/s", product_rate(1, bytes), "reading", read_limit(bytes));
  };
  one_row("One row, 4 MB of weights", 4 * kMatrixBytes);
  one_row("One row, 16 MB (a step of t5-small)", 15 * kMatrixBytes);
  one_row("One row, 134 MB (main memory)", 128 * kMatrixBytes);
  print_row("Sketch of the output layer, 4 MB", "GB/s", sketch_rate(), "reading", read_limit(kVocabulary * kWidth / 4));
  print_row("Sparse product, 5% of 1 MB", "GB/s", sparse_rate(), "reading", read_limit(kMatrixBytes));
  print_row("Attention to 20 tokens", "GMAC/s", attention_rate(), "float products", float_limit());
}

}  // namespace
}  // namespace sotto

int main() { sotto::print_table(); }

// Each kernel against plain arithmetic, on seeded values and shapes that fill no vector.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>
#include <numeric>
#include <random>

#include "core/kernels/attention.h"
#include "core/kernels/elementwise.h"
#include "core/kernels/logits.h"
#include "core/kernels/matmul.h"
#include "core/kernels/self_check.h"
#include "core/kernels/sketch.h"
#include "core/kernels/sparse.h"

using namespace sotto;
using Catch::Matchers::WithinAbs;

namespace {

Rows random_rows(size_t count, size_t width, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal;
  Rows rows(count, width);
  std::ranges::fill(rows.all(), 0.0f);
  for (size_t r = 0; r < count; ++r) std::generate_n(rows[r].begin(), width, [&] { return normal(random); });
  return rows;
}

struct RandomWeights {
  RandomWeights(size_t rows, size_t columns)
      : floats(random_rows(rows, columns, 7)),
        values(padded(rows) * padded(columns)),
        scales(padded(rows)),
        view{values, scales, rows, columns} {
    for (size_t r = 0; r < rows; ++r) scales[r] = quantize_weights(floats[r], view[r]);
  }
  Rows floats;
  std::vector<int8_t> values;
  std::vector<float> scales;
  Weights view;
};

double dot(std::span<const float> a, std::span<const float> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double length(std::span<const float> values) { return std::sqrt(dot(values, values)); }

double largest(std::span<const float> values) {
  return std::abs(std::ranges::max(values, {}, [](float v) { return std::abs(v); }));
}

/// Five standard deviations of the error that rounding `rounded` to `steps` steps on each side of 0 adds.
double rounding_error(std::span<const float> rounded, double steps, std::span<const float> other) {
  return 5 * largest(rounded) / steps / std::sqrt(12) * length(other) + 1e-5;
}

Rows product(const Panels& panels, const Rows& input, std::span<const float> bias = {}) {
  QuantizedRows quantized;
  quantized.assign(input);
  Rows out;
  panels.multiply(quantized, bias, out);
  return out;
}

}  // namespace

TEST_CASE("a matrix product is within its rounding error of float arithmetic") {
  const size_t rows = GENERATE(1, 2, 7, 35);
  const size_t depth = GENERATE(1, 37, 64, 321);
  const size_t channels = GENERATE(1, 17, 130);
  CAPTURE(rows, depth, channels);
  RandomWeights weights(channels, depth);
  const Rows input = random_rows(rows, depth, 1);
  const Rows bias = random_rows(1, channels, 2);

  const Rows out = product(Panels::in_place(weights.view), input, bias[0]);
  for (size_t r = 0; r < rows; ++r) {
    for (size_t c = 0; c < channels; ++c) {
      const double tolerance =
          rounding_error(input[r], 63.5, weights.floats[c]) + rounding_error(weights.floats[c], 127, input[r]);
      REQUIRE_THAT(out[r][c], WithinAbs(dot(input[r], weights.floats[c]) + bias[0][c], tolerance));
    }
    REQUIRE(length(out[r].subspan(channels)) == 0);
  }
}

TEST_CASE("the sparse product is within the weights' rounding error of float arithmetic") {
  const size_t depth = GENERATE(1, 37, 321);
  const size_t channels = GENERATE(1, 130);
  RandomWeights weights(channels, depth);
  Rows input = random_rows(3, depth, 1);
  std::ranges::fill(input[0], 0.0f);
  std::ranges::replace_if(input[1], [](float value) { return value < 1; }, 0);
  const Rows bias = random_rows(1, channels, 2);
  Rows out;
  Columns(weights.view).multiply(input, bias[0], out);
  for (size_t r = 0; r < 3; ++r) {
    for (size_t c = 0; c < channels; ++c) {
      REQUIRE_THAT(out[r][c], WithinAbs(dot(input[r], weights.floats[c]) + bias[0][c],
                                        rounding_error(weights.floats[c], 127, input[r])));
    }
  }
}

TEST_CASE("the kernels pass their own check") { CHECK(kernels_work()); }

TEST_CASE("an outlier costs precision only in its own group") {
  RandomWeights weights(1, 2 * kGroup);
  std::fill_n(weights.values.begin(), kGroup, 0);
  Rows input = random_rows(1, 2 * kGroup, 1);
  const Panels panels = Panels::in_place(weights.view);
  const float before = product(panels, input)[0][0];
  input[0][3] = 1e4f;
  CHECK(product(panels, input)[0][0] == before);
}

TEST_CASE("the largest weights and activations do not overflow") {
  RandomWeights weights(2, 2048);
  std::ranges::fill(weights.view[0], 127);
  std::ranges::fill(weights.view[1], -128);
  weights.scales[0] = weights.scales[1] = 1;
  const float value = GENERATE(1.0f, -1.0f);
  Rows input(1, 2048);
  std::ranges::fill(input[0], value);
  const Rows out = product(Panels::in_place(weights.view), input);
  CHECK_THAT(out[0][0], WithinAbs(value * 127 * 2048, 1));
  CHECK_THAT(out[0][1], WithinAbs(value * -128 * 2048, 1));
}

TEST_CASE("narrow sums give the bits of wide ones, also on each side of where they would overflow") {
  // Every third row and every seventh channel follow the same signs, so that their sums are as large as their lengths
  // allow. The weights grow from panel to panel.
  constexpr size_t kChannels = 8192;
  RandomWeights wide(kChannels, kGroup);
  Rows input = random_rows(GENERATE(1, 2, 37), kGroup, 1);
  const auto sign = [](size_t i) { return i % 3 == 0 ? -1 : 1; };
  for (size_t c = 0; c < kChannels; ++c) {
    const int size = static_cast<int>(c / kGroup) + 1;
    for (size_t i = 0; i < kGroup; ++i) {
      const int weight = c % 7 == 0 ? sign(i) * (c % 2 == 0 ? size : -size) : wide.view[c][i] * size / 256;
      wide.view[c][i] = static_cast<int8_t>(std::min(weight, 127));
    }
  }
  for (size_t r = 0; r < input.count(); r += 3) {
    // Only the inputs of one narrow lane are large, and each lane has its turn. Or else all are.
    const auto is_large = [&](size_t i) { return r % 5 == 4 || i / 32 * 2 + i % 4 / 2 == r % 5; };
    for (size_t i = 0; i < kGroup; ++i) input[r][i] = is_large(i) ? static_cast<float>(sign(i)) : input[r][i] / 100;
  }
  std::vector<int8_t> copy = wide.values;

  const Rows expected = product(Panels::in_place(wide.view, Sums::kWide), input);
  const Rows out = product(Panels::in_place({copy, wide.scales, kChannels, kGroup}, Sums::kNarrow), input);
  CHECK(std::ranges::equal(out.all(), expected.all()));
}

TEST_CASE("gathered rows give the bits that the whole matrix gives") {
  RandomWeights weights(150, 100);
  const Rows input = random_rows(3, 100, 1);
  const std::vector<int32_t> chosen = {149, 0, 77, 3, 3};
  const Rows some = product(Panels::gather(weights.view, chosen), input);
  for (const int32_t row : chosen) {
    CHECK_THAT(exact_dot(weights.view, row, input[0]),
               WithinAbs(dot(input[0], weights.floats[row]), rounding_error(weights.floats[row], 127, input[0])));
  }
  const Rows all = product(Panels::in_place(weights.view), input);
  for (size_t r = 0; r < 3; ++r) {
    for (size_t i = 0; i < chosen.size(); ++i) CHECK(some[r][i] == all[r][chosen[i]]);
  }
}

TEST_CASE("a sketch has the error of two bits, and finds the row that the input points at") {
  const size_t depth = GENERATE(100, 512, 1100);
  RandomWeights weights(1001, depth);
  const Sketch sketch(weights.view);
  Rows estimates(1, 1001);
  for (const size_t row : {0, 500, 1000}) {
    const std::span input = weights.floats[row];
    sketch.estimate(input, estimates[0]);
    double squares = 0;
    for (size_t r = 0; r < 1001; ++r) squares += std::pow(estimates[0][r] - dot(input, weights.floats[r]), 2);
    // Four levels leave 0.34 of a normal variable's deviation.
    CHECK(std::sqrt(squares / 1001) < 0.38 * length(input));
    CHECK(std::ranges::max_element(estimates[0].first(1001)) == estimates[0].begin() + row);
  }
}

TEST_CASE("norms match their definitions") {
  const size_t width = GENERATE(5, 64, 203);
  const bool centred = GENERATE(false, true);
  Rows input = random_rows(2, width, 1);
  for (float& value : input[1].first(width)) value += 3;
  const Rows weights = random_rows(2, width, 2);
  Rows out;
  normalize(input, {weights[0], centred ? weights[1] : std::span<const float>(), 1e-2f}, out);

  const std::span x = input[1].first(width);
  const double mean = centred ? std::reduce(x.begin(), x.end(), 0.0) / width : 0;
  const double deviation = std::sqrt(dot(x, x) / width - mean * mean + 1e-2);
  for (size_t i = 0; i < out.stride(); ++i) {
    REQUIRE_THAT(out[1][i],
                 WithinAbs((input[1][i] - mean) / deviation * weights[0][i] + centred * weights[1][i], 1e-3));
  }
}

TEST_CASE("activations and the recurrent gate match their definitions") {
  Rows rows = random_rows(3, 64, 1);
  for (float& value : rows[0]) value *= 4;
  rows[0][0] = -300;
  rows[0][1] = 300;
  const auto check = [&](Activation activation, auto expected) {
    std::vector<float> out(rows[0].begin(), rows[0].end());
    activate(activation, out);
    for (size_t i = 0; i < 64; ++i) REQUIRE_THAT(out[i], WithinAbs(expected(rows[0][i]), 1e-4));
  };
  const auto sigmoid = [](double x) { return 1 / (1 + std::exp(-x)); };
  check(Activation::kRelu, [](double x) { return std::max(x, 0.0); });
  check(Activation::kSwish, [&](double x) { return x * sigmoid(x); });
  check(Activation::kGelu, [](double x) { return x / 2 * (1 + std::tanh(0.7978845608 * (x + 0.044715 * x * x * x))); });

  std::vector<float> state(rows[2].begin(), rows[2].end());
  recur(rows[0], rows[1], state);
  for (size_t i = 0; i < 64; ++i)
    REQUIRE_THAT(state[i], WithinAbs(std::lerp(rows[1][i], rows[2][i], sigmoid(rows[0][i])), 1e-4));
}

TEST_CASE("attention matches its definition") {
  const AttentionShape shape{.heads = GENERATE(size_t{1}, size_t{6}, size_t{17}),
                             .head_size = GENERATE(size_t{3}, size_t{21}, size_t{48}),
                             .scale = 0.3f};
  const int count = GENERATE(1, 6, 71);
  const int position = count / 3;
  const size_t width = shape.heads * shape.head_size;
  const Rows query = random_rows(1, width, 1), keys = random_rows(count, width, 2),
             values = random_rows(count, width, 3);
  const Rows bias = random_rows(2 * 4 + 1, shape.heads, 4);
  AttentionMemory memory;
  for (int k = 0; k < count; ++k) memory.add(keys[k].data(), values[k].data());
  Rows scratch;
  Rows out(1, width);
  attend(shape, query[0], memory, {bias.all(), static_cast<size_t>(position)}, scratch, out[0]);

  for (size_t i = 0; i < width; ++i) {
    const size_t head = i / shape.head_size;
    const auto slice = [&](std::span<const float> row) { return row.subspan(head * shape.head_size, shape.head_size); };
    double sum = 0;
    double total = 0;
    for (int k = 0; k < count; ++k) {
      const double weight = std::exp(shape.scale * dot(slice(query[0]), slice(keys[k])) +
                                     bias[std::clamp(k - position, -4, 4) + 4][head]);
      sum += weight * values[k][i];
      total += weight;
    }
    REQUIRE_THAT(out[0][i], WithinAbs(sum / total, 1e-4));
  }
}

TEST_CASE("top-k and the normaliser match a sort and a sum") {
  const size_t size = GENERATE(1, 63, 5001);
  const size_t count = GENERATE(1, 5, 70);
  Rows logits = random_rows(1, size, 1);
  for (float& logit : logits[0]) logit = std::round(logit * 50) / 10;  // With ties.
  std::ranges::fill(logits[0].subspan(size), kImpossible);

  std::vector<size_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return logits[0][i]; });
  order.resize(std::min(size, count));
  CHECK(top_k(logits[0], count) == order);

  double total = 0;
  for (const float logit : logits[0]) total += std::exp(logit);
  CHECK_THAT(log_sum_exp(logits[0]), WithinAbs(std::log(total), 1e-4));
}

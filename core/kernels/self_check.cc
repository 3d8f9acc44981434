#include "core/kernels/self_check.h"

#include <cmath>
#include <vector>

#include "core/kernels/matmul.h"

namespace sotto {

bool kernels_work() {
  // Whole numbers that span -27..100 are quantised without loss. Seven rows take a tile of each size.
  Rows input(7, kGroup);
  for (size_t i = 0; i < input.all().size(); ++i) input.all()[i] = i % 3 == 0 ? 100 : i % 3 == 1 ? -27 : float(i % 97);
  std::vector<int8_t> values(kGroup * kGroup);
  std::vector<int32_t> channels(kGroup);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<int8_t>(i * i / 7);
  for (size_t c = 0; c < kGroup; ++c) channels[c] = static_cast<int32_t>(c);
  const std::vector<float> scales(kGroup, 1);
  const Weights weights{values, scales, kGroup, kGroup};

  QuantizedRows quantized;
  quantized.assign(input);
  Rows out;
  Panels::gather(weights, channels).multiply(quantized, {}, out);
  for (size_t r = 0; r < input.count(); ++r) {
    for (size_t c = 0; c < kGroup; ++c) {
      if (std::abs(out[r][c] - exact_dot(weights, c, input[r])) > 0.5f) return false;
    }
  }
  return true;
}

}  // namespace sotto

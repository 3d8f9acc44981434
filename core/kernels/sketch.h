// A 2-bit copy of the output layer, which estimates every token's logit at a quarter of the memory traffic.
//
// Columns are centred and scaled alike first, since a few of them would otherwise take all the precision. Two
// weights make a 4-bit code, so a 16-entry table holds their product with the input and the scan needs no
// multiplication. A low-rank copy of the same size was rejected: on t5-small it left the best token out of its
// top 64 in one step of eight, where this one missed none of 1,200.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/kernels/matrix.h"

namespace sotto {

class Sketch {
 public:
  explicit Sketch(const Weights& table);

  /// Writes an estimate of each row's product with `input` to `out`. Both are padded.
  void estimate(std::span<const float> input, std::span<float> out) const;

 private:
  void measure_columns(const Weights& table);
  void encode_row(size_t row, std::span<float> values);

  size_t depth_;                   ///< Padded columns.
  std::vector<float> means_;       ///< Of each column.
  std::vector<float> deviations_;  ///< Of each column.
  std::vector<float> scales_;      ///< Of each row.
  Buffer<uint8_t> codes_;          ///< [block, depth / 4, row in block]. Byte j holds columns j + n * depth / 4.
};

}  // namespace sotto

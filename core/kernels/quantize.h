// Floats to small integers: activations as each message runs, weights once at import.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include "core/kernels/matrix.h"

namespace sotto {

/// Activations in 7 bits, each group with its own range: value = scale * (code - zero).
class QuantizedRows {
 public:
  struct Group {
    uint8_t codes[kGroup];
    float scale;         ///< Divided by `simd::kDotScale`.
    int32_t minus_zero;  ///< Multiplied by `simd::kDotScale`. Fits 16 bits.
    float square;        ///< Decides whether narrow sums can overflow: see tiles.h.

    int32_t quad(size_t first) const {
      int32_t four = 0;
      std::memcpy(&four, codes + first, sizeof four);
      return four;
    }
  };

  void assign(const Rows& rows) { assign(rows, 0, rows.count()); }
  void assign(const Rows& rows, size_t first, size_t count);

  size_t count() const { return count_; }
  /// The groups of one row. Those of the next row follow them.
  const Group* operator[](size_t row) const { return groups_.data() + row * groups_per_row_; }

 private:
  Buffer<Group> groups_;
  size_t count_ = 0;
  size_t groups_per_row_ = 0;
};

/// Writes one row of weights as codes in -127..127, and returns its scale.
float quantize_weights(std::span<const float> row, std::span<int8_t> codes);

/// Writes `factor` times one row of `table` to `out`, padding included.
void dequantize(const Weights& table, size_t row, float factor, std::span<float> out);

}  // namespace sotto

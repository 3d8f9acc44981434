// Floats to small integers: activations as each message runs, weights once at import.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "core/kernels/matrix.h"

namespace sotto {

/// Activations in 7 bits, each group with its own range: value = scale * (code - zero).
class QuantizedRows {
 public:
  struct Group {
    uint8_t codes[kGroup];
    float scale;         ///< Divided by `simd::kDotScale`.
    int32_t minus_zero;  ///< Multiplied by `simd::kDotScale`. Fits 16 bits.

    int32_t quad(size_t first) const {
      int32_t four = 0;
      std::memcpy(&four, codes + first, sizeof four);
      return four;
    }
  };

  /// Four neighbouring codes that are not all 0.
  struct Quad {
    uint32_t column;
    int32_t codes;
    float scale;
  };

  /// A row that is mostly zeros, as after a trained ReLU: in t5-small, five quads in six are.
  struct SparseRow {
    size_t row;
    size_t begin;  ///< Its range in `quads`.
    size_t end;
  };

  void assign(const Rows& rows) { assign(rows, 0, rows.count()); }
  void assign(const Rows& rows, size_t first, size_t count);

  size_t count() const { return count_; }
  const Group* operator[](size_t row) const { return groups_.data() + row * groups_per_row_; }

  // Each row is one or the other, by its own values alone.
  std::span<const size_t> dense_rows() const { return dense_rows_; }
  std::span<const SparseRow> sparse_rows() const { return sparse_rows_; }
  const Quad* quads() const { return quads_.data(); }

 private:
  bool list_if_sparse(size_t row);

  Buffer<Group> groups_;
  Buffer<Quad> quads_;
  std::vector<size_t> dense_rows_;
  std::vector<SparseRow> sparse_rows_;
  size_t count_ = 0;
  size_t groups_per_row_ = 0;
};

/// Writes one row of weights as codes in -127..127, and returns its scale.
float quantize_weights(std::span<const float> row, std::span<int8_t> codes);

/// Writes `factor` times one row of `table` to `out`, padding included.
void dequantize(const Weights& table, size_t row, float factor, std::span<float> out);

}  // namespace sotto

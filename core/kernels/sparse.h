// The matrix product for inputs that are nearly all zeros: 95% of them, after the ReLU of t5-small.
//
// The weights that meet one input lie together, so only those of the other 5% are read. Skipping within the dense
// product's panels was rejected: its scattered reads took longer than reading everything.
#pragma once

#include <span>

#include "core/kernels/matrix.h"

namespace sotto {

class Columns {
 public:
  /// Transposes `weights` where they are, which leaves them useless as rows. They must outlive the result.
  explicit Columns(const Weights& weights);

  /// out = input * transpose(weights) + bias, with `input` rounded to 16 bits. `bias` is empty or padded.
  void multiply(const Rows& input, std::span<const float> bias, Rows& out) const;

  /// Writes the weights back as a pack stores them, with their padding.
  void restore(std::span<int8_t> rows) const;

 private:
  Weights weights_;  ///< Its values are now [padded(columns), padded(rows)].
};

}  // namespace sotto

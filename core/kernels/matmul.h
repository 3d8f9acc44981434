// The int8 matrix product, where nearly all of a translation's time goes.
//
// Weights are rearranged into panels of four vectors' worth of output channels, with four inputs of each channel
// side by side. One `dot` then advances a vector of channels, no sum runs across lanes, and a product reads its
// weights front to back exactly once. Packs store plain rows instead, so that this layout is free to change.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/kernels/matrix.h"
#include "core/kernels/quantize.h"

namespace sotto {

/// Narrow sums are faster on x86 without VNNI, and the plain WebAssembly build has none.
/// The results are the same, bit for bit: see tiles.h.
enum class Sums : uint8_t { kWide, kNarrow };

/// On this processor.
Sums fastest_sums();

class Panels {
 public:
  /// Rearranges `weights` where they are, which leaves them useless as rows. They must outlive the result.
  static Panels in_place(const Weights& weights, Sums width = fastest_sums());
  /// Copies the given rows of `table`.
  static Panels gather(const Weights& table, std::span<const int32_t> rows);

  /// out = input * transpose(weights) + bias. `bias` is empty or padded. No row's result depends on another row.
  void multiply(const QuantizedRows& input, std::span<const float> bias, Rows& out) const;

  /// Writes the weights back as a pack stores them, with their padding.
  void restore(std::span<int8_t> rows) const;

 private:
  Panels(size_t channels, size_t depth, Sums width);
  void fill_panel(size_t first_channel, std::span<const int8_t* const> rows);

  size_t channels_;
  size_t depth_;  ///< Padded inputs of each channel.
  Buffer<int8_t> copy_;
  int8_t* values_ = nullptr;  ///< [panel, depth / 4, channel in panel, 4], in `copy_` or in the pack.
  Buffer<int16_t> sums_;      ///< [panel, group, channel in panel]: what a group's zero point is multiplied by.
  std::vector<float> scales_;
  std::vector<float> rooms_;  ///< [panel, group]: the largest `Group::square` for narrow sums. Empty for wide ones.
};

/// The product of one row of `table` with `input`, which is not quantised.
float exact_dot(const Weights& table, size_t row, std::span<const float> input);

}  // namespace sotto

// The two kinds of matrix that kernels work on. Both pad their rows with zeros to whole groups, so that no
// kernel needs a loop for the remainder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace sotto {

/// Activations share one scale in groups of this many. One scale a row costs T5, with its outliers, a point of chrF.
inline constexpr size_t kGroup = 64;

constexpr size_t padded(size_t count) { return (count + kGroup - 1) / kGroup * kGroup; }

/// Uninitialised memory that starts on a cache line.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t count) { make_room(count); }

  /// The contents are lost if the buffer has to grow.
  void make_room(size_t count) {
    if (count <= capacity_) return;
    *this = {};
    lines_ = std::make_unique_for_overwrite<Line[]>((count * sizeof(T) + sizeof(Line) - 1) / sizeof(Line));
    capacity_ = count;
  }

  T* data() { return reinterpret_cast<T*>(lines_.get()); }
  const T* data() const { return reinterpret_cast<const T*>(lines_.get()); }

 private:
  struct alignas(64) Line {
    std::byte bytes[64];
  };
  std::unique_ptr<Line[]> lines_;
  size_t capacity_ = 0;
};

/// Activations: one row of floats for each token. Whoever writes a row also writes its padding.
class Rows {
 public:
  Rows() = default;
  Rows(size_t count, size_t width) { reshape(count, width); }

  void reshape(size_t count, size_t width) {
    values_.make_room(count * padded(width));
    count_ = count;
    width_ = width;
  }

  size_t count() const { return count_; }
  size_t width() const { return width_; }
  size_t stride() const { return padded(width_); }

  /// One row, with its padding.
  std::span<float> operator[](size_t row) { return {values_.data() + row * stride(), stride()}; }
  std::span<const float> operator[](size_t row) const { return {values_.data() + row * stride(), stride()}; }

  std::span<float> all() { return {values_.data(), count_ * stride()}; }
  std::span<const float> all() const { return {values_.data(), count_ * stride()}; }

 private:
  Buffer<float> values_;
  size_t count_ = 0;
  size_t width_ = 0;
};

/// A view of weights as a pack stores them: one row of int8 for each output channel or token, with one scale.
struct Weights {
  std::span<int8_t> values;       ///< [padded(rows), padded(columns)]
  std::span<const float> scales;  ///< [padded(rows)]
  size_t rows = 0;
  size_t columns = 0;

  std::span<int8_t> operator[](size_t row) const { return values.subspan(row * padded(columns), padded(columns)); }
};

}  // namespace sotto

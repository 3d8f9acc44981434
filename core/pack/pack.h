// A model in memory: one block that the shards are written into, and typed views of the tensors in it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/kernels/matrix.h"
#include "core/pack/manifest.h"

namespace sotto {

class Pack {
 public:
  explicit Pack(Manifest manifest);

  const Manifest& manifest() const { return manifest_; }

  /// Where a shard belongs. The caller checks its hash, and fills every shard before any tensor is read.
  std::span<std::byte> shard(size_t index);

  bool has(const std::string& name) const { return places_.contains(name); }

  // These throw PackError if the tensor is missing, or has another type or shape.
  Weights weights(const std::string& name, size_t rows, size_t columns);
  /// With each row's padding.
  std::span<const float> floats(const std::string& name, size_t rows, size_t columns);
  std::span<const uint32_t> uint32s(const std::string& name) { return list<uint32_t>(name, TensorType::kUint32); }
  std::span<const uint16_t> uint16s(const std::string& name) { return list<uint16_t>(name, TensorType::kUint16); }
  std::string_view bytes(const std::string& name);

  [[noreturn]] void fail(std::string_view fault) const;

 private:
  struct Place {
    size_t tensor;  ///< Index in the manifest.
    size_t offset;
  };
  const Place& find(const std::string& name, TensorType type) const;
  std::byte* find(const std::string& name, TensorType type, size_t rows, size_t columns);

  template <class T>
  std::span<const T> list(const std::string& name, TensorType type) {
    const Place& place = find(name, type);
    return {reinterpret_cast<const T*>(memory_.data() + place.offset), manifest_.tensors[place.tensor].columns};
  }

  Manifest manifest_;
  std::unordered_map<std::string, Place> places_;
  Buffer<std::byte> memory_;
};

}  // namespace sotto

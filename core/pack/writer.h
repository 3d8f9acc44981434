// Writes a pack one tensor at a time, handing over each shard as it fills, so memory stays flat.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/pack/manifest.h"

namespace sotto {

/// Stores a shard, and says under which name and with which hash.
using ShardStore = std::function<Shard(std::span<const std::byte>)>;

class PackWriter {
 public:
  /// `manifest` has everything but tensors and shards. Throws PackError now if an engine would refuse it.
  PackWriter(Manifest manifest, ShardStore store);

  /// `values` is [rows, columns], unpadded. Each row is quantised with its own scale.
  void add_weights(const std::string& name, std::span<const float> values, size_t columns);
  /// Weights that are int8 already, with one scale for each row.
  void add_weights(const std::string& name, std::span<const int8_t> values, std::span<const float> scales);
  void add_floats(const std::string& name, std::span<const float> values, size_t rows = 1);
  void add_list(const std::string& name, std::span<const uint32_t> values);
  void add_list(const std::string& name, std::span<const uint16_t> values);
  void add_bytes(const std::string& name, std::string_view bytes);

  /// Stores the last shard.
  Manifest finish();

 private:
  template <class T>
  void add_rows(const std::string& name, TensorType type, std::span<const T> values, size_t rows);
  void append(std::span<const std::byte> bytes);
  void append_zeros(size_t count) { append(std::vector<std::byte>(count)); }
  void flush();

  Manifest manifest_;
  ShardStore store_;
  std::vector<std::byte> pending_;
};

}  // namespace sotto

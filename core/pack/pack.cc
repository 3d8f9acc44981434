#include "core/pack/pack.h"

#include <fmt/format.h>

namespace sotto {

Pack::Pack(Manifest manifest) : manifest_(std::move(manifest)), memory_(manifest_.bytes()) {
  size_t offset = 0;
  for (const Tensor& tensor : manifest_.tensors) {
    if (!places_.emplace(tensor.name, Place{places_.size(), offset}).second) {
      fail(fmt::format("tensor '{}' is listed twice", tensor.name));
    }
    offset += tensor.bytes();
  }
}

std::span<std::byte> Pack::shard(size_t index) {
  if (index >= manifest_.shards.size()) fail(fmt::format("there is no shard {}", index));
  size_t offset = 0;
  for (size_t i = 0; i < index; ++i) offset += manifest_.shards[i].bytes;
  return {memory_.data() + offset, manifest_.shards[index].bytes};
}

Weights Pack::weights(const std::string& name, size_t rows, size_t columns) {
  std::byte* start = find(name, TensorType::kInt8, rows, columns);
  const size_t count = padded(rows) * padded(columns);
  return {.values = {reinterpret_cast<int8_t*>(start), count},
          .scales = {reinterpret_cast<const float*>(start + count), padded(rows)},
          .rows = rows,
          .columns = columns};
}

std::span<const float> Pack::floats(const std::string& name, size_t rows, size_t columns) {
  return {reinterpret_cast<const float*>(find(name, TensorType::kFloat32, rows, columns)), rows * padded(columns)};
}

std::string_view Pack::bytes(const std::string& name) {
  const std::span text = list<char>(name, TensorType::kBytes);
  return {text.data(), text.size()};
}

void Pack::fail(std::string_view fault) const { throw PackError(fmt::format("pack '{}': {}", manifest_.name, fault)); }

const Pack::Place& Pack::find(const std::string& name, TensorType type) const {
  const auto found = places_.find(name);
  if (found == places_.end()) fail(fmt::format("tensor '{}' is missing", name));
  if (manifest_.tensors[found->second.tensor].type != type) fail(fmt::format("tensor '{}' has the wrong type", name));
  return found->second;
}

std::byte* Pack::find(const std::string& name, TensorType type, size_t rows, size_t columns) {
  const Place& place = find(name, type);
  const Tensor& tensor = manifest_.tensors[place.tensor];
  if (tensor.rows != rows || tensor.columns != columns) {
    fail(fmt::format("tensor '{}' has the size {} x {}, but the architecture needs {} x {}", name, tensor.rows,
                     tensor.columns, rows, columns));
  }
  return memory_.data() + place.offset;
}

}  // namespace sotto

#include "core/pack/writer.h"

#include "core/kernels/quantize.h"

namespace sotto {
namespace {

/// Small enough for any static host, and for a page change to lose little of a download.
constexpr size_t kShardBytes = size_t{4} << 20;

Manifest checked(const Manifest& manifest) { return Manifest::parse(manifest.to_json(), "the new pack"); }

}  // namespace

PackWriter::PackWriter(Manifest manifest, ShardStore store) : manifest_(std::move(manifest)), store_(std::move(store)) {
  checked(manifest_);
}

template <class T>
void PackWriter::add_rows(const std::string& name, TensorType type, std::span<const T> values, size_t rows) {
  const size_t columns = values.size() / rows;
  manifest_.tensors.push_back({.name = name, .type = type, .rows = rows, .columns = columns});
  for (size_t row = 0; row < rows; ++row) {
    append(std::as_bytes(values.subspan(row * columns, columns)));
    append_zeros((padded(columns) - columns) * sizeof(T));
  }
}

void PackWriter::add_weights(const std::string& name, std::span<const float> values, size_t columns) {
  std::vector<int8_t> codes(values.size());
  std::vector<float> scales(values.size() / columns);
  for (size_t row = 0; row < scales.size(); ++row) {
    scales[row] = quantize_weights(values.subspan(row * columns, columns), std::span(codes).subspan(row * columns));
  }
  add_weights(name, codes, scales);
}

void PackWriter::add_weights(const std::string& name, std::span<const int8_t> values, std::span<const float> scales) {
  add_rows(name, TensorType::kInt8, values, scales.size());
  const size_t spare_rows = padded(scales.size()) - scales.size();
  append_zeros(spare_rows * padded(values.size() / scales.size()));
  append(std::as_bytes(scales));
  append_zeros(spare_rows * sizeof(float));
}

void PackWriter::add_floats(const std::string& name, std::span<const float> values, size_t rows) {
  add_rows(name, TensorType::kFloat32, values, rows);
}

void PackWriter::add_list(const std::string& name, std::span<const uint32_t> values) {
  add_rows(name, TensorType::kUint32, values, 1);
}

void PackWriter::add_list(const std::string& name, std::span<const uint16_t> values) {
  add_rows(name, TensorType::kUint16, values, 1);
}

void PackWriter::add_bytes(const std::string& name, std::string_view bytes) {
  add_rows(name, TensorType::kBytes, std::span(bytes), 1);
}

Manifest PackWriter::finish() {
  if (!pending_.empty()) flush();
  return checked(manifest_);
}

void PackWriter::append(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const std::span part = bytes.first(std::min(bytes.size(), kShardBytes - pending_.size()));
    pending_.insert(pending_.end(), part.begin(), part.end());
    bytes = bytes.subspan(part.size());
    if (pending_.size() == kShardBytes) flush();
  }
}

void PackWriter::flush() {
  manifest_.shards.push_back(store_(pending_));
  pending_.clear();
}

}  // namespace sotto

#include "core/import/checkpoint.h"

#include <fmt/format.h>
#include <hwy/base.h>

#include <set>

#include "core/import/safetensors.h"
#include "core/import/torch_file.h"
#include "core/pack/manifest.h"

namespace sotto {
namespace {

namespace fs = std::filesystem;

/// The files that hold what `whole` would hold alone. Empty if there are none.
std::set<fs::path> files_of(const fs::path& whole) {
  if (fs::exists(whole)) return {whole};
  const fs::path index = fs::path(whole) += ".index.json";
  if (!fs::exists(index)) return {};
  const Json json = read_json(index);
  const ConfigFields weight_map = ConfigFields(json, index.filename().string()).object("weight_map");
  std::set<fs::path> files;
  for (const auto& item : weight_map.json().items()) {
    files.insert(whole.parent_path() / fs::path(weight_map.text(item.key())).filename());
  }
  return files;
}

template <class Stored>
std::vector<float> read_as_floats(const StoredTensor& tensor, size_t rows, size_t columns) {
  // Bounding the strides by the file's size keeps the arithmetic within 64 bits.
  const auto stride = [&](uint64_t stored) { return std::min(stored, tensor.file->size()); };
  const uint64_t row_stride = tensor.strides.empty() ? columns : stride(tensor.strides.front());
  const uint64_t column_stride = tensor.strides.empty() ? 1 : stride(tensor.strides.back());
  const std::vector<Stored> stored =
      tensor.file->seek(tensor.offset).read<Stored>((rows - 1) * row_stride + (columns - 1) * column_stride + 1);
  std::vector<float> values(rows * columns);
  for (size_t r = 0; r < rows; ++r) {
    for (size_t c = 0; c < columns; ++c) {
      values[r * columns + c] = hwy::ConvertScalarTo<float>(stored[r * row_stride + c * column_stride]);
    }
  }
  return values;
}

}  // namespace

Checkpoint::Checkpoint(const fs::path& folder, Progress progress) : progress_(std::move(progress)) {
  for (const fs::path& path : files_of(folder / "model.safetensors")) tensors_.merge(list_safetensors(path));
  if (!tensors_.empty()) return;
  for (const fs::path& path : files_of(folder / "pytorch_model.bin")) tensors_.merge(list_torch_file(path));
  if (tensors_.empty())
    throw ImportError("the model has no weights: model.safetensors or pytorch_model.bin is missing");
}

std::vector<float> Checkpoint::read(const std::string& name, size_t rows, size_t columns) {
  if (!has(name)) tensors_.begin()->second.file->fail(fmt::format("tensor '{}' is missing", name));
  const StoredTensor& tensor = tensors_.at(name);
  const auto fail = [&](const std::string& fault) { tensor.file->fail(fmt::format("tensor '{}' {}", name, fault)); };
  if (tensor.shape != std::vector<uint64_t>{rows, columns} &&
      (rows != 1 || tensor.shape != std::vector<uint64_t>{columns})) {
    fail(fmt::format("has the shape {}, but config.json asks for [{},{}]", Json(tensor.shape).dump(), rows, columns));
  }
  if (uint64_t{rows} * columns > kMaxPackBytes / 4) fail("is too large for a pack");
  // With a stride of 0, a few bytes could stand for a gigabyte.
  if (uint64_t{rows} * columns > tensor.file->size()) fail("has more values than the file has bytes");

  std::vector<float> values;
  switch (tensor.type) {
    case NumberType::kFloat32:
      values = read_as_floats<float>(tensor, rows, columns);
      break;
    case NumberType::kFloat16:
      values = read_as_floats<hwy::float16_t>(tensor, rows, columns);
      break;
    case NumberType::kBfloat16:
      values = read_as_floats<hwy::bfloat16_t>(tensor, rows, columns);
      break;
    case NumberType::kOther:
      fail("has an unsupported type: only float32, float16 and bfloat16 are read");
  }
  progress_(std::min(1.0, static_cast<double>(++read_count_) / static_cast<double>(tensors_.size())));
  return checked_finite(std::move(values), *tensor.file, name);
}

}  // namespace sotto

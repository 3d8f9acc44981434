#include "core/import/safetensors.h"

#include <numeric>

namespace sotto {
namespace {

NumberType number_type(const std::string& name) {
  if (name == "F32") return NumberType::kFloat32;
  if (name == "F16") return NumberType::kFloat16;
  return name == "BF16" ? NumberType::kBfloat16 : NumberType::kOther;
}

}  // namespace

StoredTensors list_safetensors(const std::filesystem::path& path) {
  const auto file = std::make_shared<File>(path);
  const Json json = ConfigFields::parse(file->read_text(file->read<uint64_t>()), file->name() + ": the header");
  const ConfigFields header(json, file->name());
  const uint64_t data = file->position();

  StoredTensors tensors;
  for (const auto& item : json.items()) {
    if (item.key() == "__metadata__") continue;
    const ConfigFields entry = header.object(item.key());
    const std::vector<uint64_t> range = entry.counts("data_offsets");
    if (range.size() != 2 || range[0] > range[1]) entry.fail("data_offsets", "a start and an end");
    file->seek(data).skip(range[1]);
    const StoredTensor tensor{file, number_type(entry.text("dtype")), data + range[0], entry.counts("shape")};
    const uint64_t value_bytes = tensor.type == NumberType::kFloat32 ? 4 : 2;
    const uint64_t bytes = std::reduce(tensor.shape.begin(), tensor.shape.end(), value_bytes, std::multiplies());
    if (tensor.type != NumberType::kOther && range[1] - range[0] != bytes) {
      entry.fail("data_offsets", fmt::format("{} bytes apart, for its type and shape", bytes));
    }
    tensors[item.key()] = tensor;
  }
  return tensors;
}

}  // namespace sotto

#include "core/import/marian_file.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace sotto {
namespace {

constexpr uint64_t kFloat32 = 0x404;
constexpr uint64_t kIntgemm8 = 0x4101;  ///< Int8 values, then the float that they were multiplied by.
constexpr uint64_t kMaxItems = 10'000;

struct Header {
  uint64_t name_size;
  uint64_t type;
  uint64_t rank;
  uint64_t data_size;
};

}  // namespace

MarianFile::MarianFile(const std::filesystem::path& path) : file_(path) {
  if (file_.size() > kMaxPackBytes)
    file_.fail(fmt::format("the file is too large: the limit is {} bytes", kMaxPackBytes));
  if (file_.read<uint64_t>() != 1) file_.fail("not a Marian model file of version 1, so it is unsupported");
  const auto count = file_.read<uint64_t>();
  if (count > kMaxItems) file_.fail(fmt::format("it lists {} items, which is too many for a model", count));
  const std::vector headers = file_.read<Header>(count);

  std::vector<Item*> items;
  for (const Header& header : headers) {
    const std::string name = file_.read_text(header.name_size);
    items.push_back(&(items_[name.substr(0, name.find('\0'))] = {.type = header.type, .size = header.data_size}));
  }
  for (size_t i = 0; i < count; ++i) {
    if (headers[i].rank < 1 || headers[i].rank > 4) file_.fail("the file is damaged: an item has no usable shape");
    items[i]->shape = file_.read<uint32_t>(headers[i].rank);
  }
  file_.skip(file_.read<uint64_t>());
  for (size_t i = 0; i < count; ++i) {
    items[i]->offset = file_.position();
    file_.skip(headers[i].data_size);
  }

  const Item& yaml = find("special:model.yml");
  const std::string text = file_.seek(yaml.offset).read_text(yaml.size);
  settings_ = read_flat_yaml(text.substr(0, text.find('\0')));
}

std::string MarianFile::setting(const std::string& key, const std::string& when_absent) const {
  const auto found = settings_.find(key);
  return found == settings_.end() || found->second.empty() ? when_absent : found->second.front();
}

size_t MarianFile::size_setting(const std::string& key, size_t when_absent) const {
  const std::string text = setting(key, std::to_string(when_absent));
  size_t value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  if (value == 0) file_.fail(fmt::format("the setting '{}' is '{}', but must be a positive number", key, text));
  return value;
}

void MarianFile::copy_matrix(const std::string& name, size_t rows, size_t columns, PackWriter& pack,
                             const std::string& as) {
  // Every 8-bit matrix is stored with one row for each output, but only an embedding's header says so.
  const bool embedding = name.ends_with("Wemb");
  const auto [first, second] = embedding ? std::pair(rows, columns) : std::pair(columns, rows);
  const uint64_t count = uint64_t{rows} * columns;
  if (find(name).type == kIntgemm8) {
    open(name, first, second, count + sizeof(float));
    const std::vector values = file_.read<int8_t>(count);
    const float scale = 1 / file_.read<float>();
    if (!std::isfinite(scale)) file_.fail(fmt::format("tensor '{}' has no usable scale", name));
    return pack.add_weights(as, values, std::vector(rows, scale));
  }

  open(name, first, second, count * sizeof(float));
  const std::vector<float> stored = read_floats(name, count);
  std::vector<float> values(count);
  for (size_t i = 0; i < count; ++i) values[i] = stored[embedding ? i : i % columns * rows + i / columns];
  pack.add_weights(as, values, columns);
}

std::vector<float> MarianFile::read_vector(const std::string& name, size_t size) {
  open(name, 1, size, size * sizeof(float));
  return read_floats(name, size);
}

const MarianFile::Item& MarianFile::find(const std::string& name) const {
  if (!has(name)) file_.fail(fmt::format("'{}' is missing from the file", name));
  return items_.at(name);
}

void MarianFile::open(const std::string& name, size_t first, size_t second, uint64_t bytes) {
  const Item& item = find(name);
  if (item.shape.size() != 2 || item.shape[0] != first || item.shape[1] != second) {
    file_.fail(fmt::format("tensor '{}' has the shape {}, but the settings ask for [{},{}]", name,
                           Json(item.shape).dump(), first, second));
  }
  if (item.size < bytes)
    file_.fail(fmt::format("tensor '{}' is {} bytes, but its shape needs {}", name, item.size, bytes));
  file_.seek(item.offset);
}

std::vector<float> MarianFile::read_floats(const std::string& name, size_t count) {
  if (find(name).type != kFloat32)
    file_.fail(fmt::format("tensor '{}' has the unsupported type {:#x}", name, find(name).type));
  return checked_finite(file_.read<float>(count), file_, name);
}

}  // namespace sotto

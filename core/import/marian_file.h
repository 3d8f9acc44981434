// Marian's own binary model file, which Firefox ships: a list of named items, among them its settings as YAML.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/import/file.h"
#include "core/import/flat_yaml.h"
#include "core/pack/writer.h"

namespace sotto {

/// Everything throws ImportError.
class MarianFile {
 public:
  explicit MarianFile(const std::filesystem::path& path);

  bool has(const std::string& name) const { return items_.contains(name); }
  /// The first dimension of an item.
  size_t rows(const std::string& name) const { return find(name).shape.front(); }

  /// `when_absent` is Marian's default.
  std::string setting(const std::string& key, const std::string& when_absent) const;
  size_t size_setting(const std::string& key, size_t when_absent) const;

  /// Copies a matrix with one row for each output or token. 8-bit values are kept as they are.
  void copy_matrix(const std::string& name, size_t rows, size_t columns, PackWriter& pack, const std::string& as);
  std::vector<float> read_vector(const std::string& name, size_t size);

  const File& file() const { return file_; }

 private:
  struct Item {
    uint64_t type = 0;
    std::vector<uint32_t> shape;
    uint64_t offset = 0;
    uint64_t size = 0;
  };
  const Item& find(const std::string& name) const;
  /// Moves to the item's data, once it has proved to have this shape and at least this many bytes.
  void open(const std::string& name, size_t first, size_t second, uint64_t bytes);
  std::vector<float> read_floats(const std::string& name, size_t count);

  File file_;
  std::map<std::string, Item> items_;
  FlatYaml settings_;
};

}  // namespace sotto

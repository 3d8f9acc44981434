// Reads parts of someone else's file. Every read is checked against the file's size, before anything is allocated.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.h"
#include "core/pack/fields.h"

namespace sotto {

using ConfigFields = Fields<ImportError>;

class File {
 public:
  /// Throws ImportError, as does each read.
  explicit File(const std::filesystem::path& path);

  const std::string& name() const { return name_; }
  uint64_t size() const { return size_; }
  uint64_t position() const { return position_; }
  File& seek(uint64_t position);
  /// Moves past `count` items of `item_size` bytes.
  void skip(uint64_t count, size_t item_size = 1);

  /// Little-endian values, from the current position on.
  template <class T>
  std::vector<T> read(uint64_t count) {
    check_left(count, sizeof(T));
    std::vector<T> values(count);
    read_into(values.data(), values.size() * sizeof(T));
    return values;
  }
  template <class T>
  T read() {
    return read<T>(1)[0];
  }
  std::string read_text(uint64_t size);

  [[noreturn]] void fail(std::string_view fault) const;

 private:
  void check_left(uint64_t count, size_t item_size) const;
  void read_into(void* out, size_t size);

  std::string name_;
  std::ifstream stream_;
  uint64_t size_ = 0;
  uint64_t position_ = 0;
};

/// Returns the values of the file's tensor `name`, or throws if one is NaN or infinite.
std::vector<float> checked_finite(std::vector<float> values, const File& file, const std::string& name);

/// The whole of a configuration or a vocabulary.
std::string read_small_file(const std::filesystem::path& path);
Json read_json(const std::filesystem::path& path);

}  // namespace sotto

#include "core/import/file.h"

#include <fmt/format.h>

#include <cmath>

namespace sotto {
namespace {

constexpr uint64_t kMaxTextBytes = uint64_t{64} << 20;

}  // namespace

File::File(const std::filesystem::path& path) : name_(path.filename().string()), stream_(path, std::ios::binary) {
  std::error_code error;
  size_ = std::filesystem::file_size(path, error);
  if (error == std::errc::no_such_file_or_directory) fail("the file is missing");
  if (error || !stream_) fail("the file cannot be read");
  if (size_ > 0 && size_ < 200 && read_text(size_).starts_with("version https://git-lfs")) {
    fail("this is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  seek(0);
}

File& File::seek(uint64_t position) {
  position_ = 0;
  check_left(position, 1);
  position_ = position;
  stream_.seekg(static_cast<std::streamoff>(position));
  return *this;
}

void File::skip(uint64_t count, size_t item_size) {
  check_left(count, item_size);
  seek(position_ + count * item_size);
}

std::string File::read_text(uint64_t size) {
  check_left(size, 1);
  if (size > kMaxTextBytes) fail(fmt::format("{} bytes is too large; the limit is {}", size, kMaxTextBytes));
  std::string text(size, '\0');
  read_into(text.data(), text.size());
  return text;
}

void File::fail(std::string_view fault) const { throw ImportError(fmt::format("{}: {}", name_, fault)); }

void File::check_left(uint64_t count, size_t item_size) const {
  if (count <= (size_ - position_) / item_size) return;
  fail(fmt::format("the file is truncated or damaged: it describes more data than its {} bytes hold", size_));
}

void File::read_into(void* out, size_t size) {
  if (!stream_.read(static_cast<char*>(out), static_cast<std::streamsize>(size))) fail("the file cannot be read");
  position_ += size;
}

std::vector<float> checked_finite(std::vector<float> values, const File& file, const std::string& name) {
  if (std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) return values;
  file.fail(fmt::format("tensor '{}' holds NaN or infinity", name));
}

std::string read_small_file(const std::filesystem::path& path) {
  File file(path);
  return file.read_text(file.size());
}

Json read_json(const std::filesystem::path& path) {
  return ConfigFields::parse(read_small_file(path), path.filename().string());
}

}  // namespace sotto

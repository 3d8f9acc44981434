#include "core/import/zip.h"

namespace sotto {

// The offsets are those of the end record, the directory entry and the local header in PKWARE's APPNOTE.
std::map<std::string, uint64_t> list_zip(File& file) {
  if (file.size() >= UINT32_MAX) file.fail("the file is too large: the limit is 4 GB");
  const uint64_t tail = file.size() - std::min<uint64_t>(file.size(), 1 << 16);
  const size_t end_record = file.seek(tail).read_text(file.size() - tail).rfind("PK\5\6");
  if (end_record == std::string::npos) file.fail("the file is truncated: the zip directory at its end is missing");
  const auto count = file.seek(tail + end_record + 10).read<uint16_t>();
  uint64_t entry = file.seek(tail + end_record + 16).read<uint32_t>();

  std::map<std::string, uint64_t> members;
  for (size_t i = 0; i < count; ++i) {
    if (file.seek(entry).read_text(4) != "PK\1\2") file.fail("the zip directory is damaged");
    if (file.seek(entry + 10).read<uint16_t>() != 0) file.fail("the archive is compressed, which PyTorch never does");
    const std::vector lengths = file.seek(entry + 28).read<uint16_t>(3);  // Name, extra field, comment.
    const uint64_t header = file.seek(entry + 42).read<uint32_t>();
    const std::string name = file.read_text(lengths[0]);
    const std::vector local_lengths = file.seek(header + 26).read<uint16_t>(2);
    members[name] = file.position() + local_lengths[0] + local_lengths[1];
    entry += 46 + lengths[0] + lengths[1] + lengths[2];
  }
  return members;
}

}  // namespace sotto

#include "core/import/lexical_shortlist.h"

#include <fmt/format.h>

#include "core/import/file.h"

namespace sotto {
namespace {

constexpr uint64_t kMagic = 0xF11A48D5013417F5;
constexpr uint64_t kMaxBytes = uint64_t{128} << 20;

struct ShortlistHeader {
  uint64_t magic;
  uint64_t checksum;
  uint64_t first;
  uint64_t best;
  uint64_t offset_count;
  uint64_t token_count;
};

}  // namespace

LexicalShortlist read_lexical_shortlist(const std::filesystem::path& path, const Architecture& architecture) {
  File file(path);
  if (file.size() > kMaxBytes) file.fail(fmt::format("the file is too large: the limit is {} bytes", kMaxBytes));
  const auto header = file.read<ShortlistHeader>();
  if (header.magic != kMagic) file.fail("not a binary Marian shortlist");
  const std::vector offsets = file.read<uint64_t>(header.offset_count);
  const std::vector tokens = file.read<uint32_t>(header.token_count);
  if (architecture.target_vocabulary > UINT16_MAX + 1) file.fail("a shortlist of over 65,536 tokens is unsupported");
  if (offsets.size() != architecture.source_vocabulary + 1 || !std::ranges::is_sorted(offsets) ||
      offsets.back() > tokens.size() || tokens.empty() || std::ranges::max(tokens) >= architecture.target_vocabulary) {
    file.fail("the shortlist is damaged, or belongs to another vocabulary");
  }

  return {.first = static_cast<size_t>(std::min<uint64_t>(header.first, architecture.target_vocabulary)),
          .offsets = {offsets.begin(), offsets.end()},
          .tokens = {tokens.begin(), tokens.end()}};
}

}  // namespace sotto

#include "core/rerank/chrf.h"

#include <algorithm>
#include <vector>

namespace sotto {

CharacterRuns::CharacterRuns(std::string_view text) {
  std::vector<uint32_t> characters;  // Each is its bytes.
  for (const unsigned char byte : text) {
    if (byte >> 6 == 0b10 && !characters.empty()) {
      characters.back() = characters.back() << 8 | byte;
    } else if (byte > ' ') {
      characters.push_back(byte);
    }
  }
  counts_.reserve(kOrders * characters.size());
  for (size_t begin = 0; begin < characters.size(); ++begin) {
    uint64_t hash = 0;
    for (size_t order = 0; order < kOrders && begin + order < characters.size(); ++order) {
      hash = (hash + characters[begin + order]) * 0x9E3779B97F4A7C15;
      hash ^= hash >> 29;
      ++counts_[hash << 3 | order];
      ++totals_[order];
    }
  }
}

void CharacterRuns::add(const CharacterRuns& other, float share) {
  for (const auto& [run, count] : other.counts_) counts_[run] += share * count;
  for (size_t order = 0; order < kOrders; ++order) totals_[order] += share * other.totals_[order];
}

float CharacterRuns::chrf(const CharacterRuns& reference) const {
  std::array<double, kOrders> matches = {};
  for (const auto& [run, count] : counts_) {
    const auto found = reference.counts_.find(run);
    if (found != reference.counts_.end()) matches[run & 7] += std::min(count, found->second);
  }
  double precision = 0;
  double recall = 0;
  size_t orders = 0;
  for (; orders < kOrders && totals_[orders] > 0 && reference.totals_[orders] > 0; ++orders) {
    precision += matches[orders] / totals_[orders];
    recall += matches[orders] / reference.totals_[orders];
  }
  if (recall == 0) return 0;
  return static_cast<float>(5 * precision * recall / (4 * precision + recall) / static_cast<double>(orders));
}

}  // namespace sotto

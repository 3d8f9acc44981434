// chrF (Popović 2015) with sacreBLEU's defaults: runs of 1 to 6 characters without white space, and recall counting
// twice. A mix of texts can be the reference, so consensus takes time in line with the pool's size and not with its
// square (Vamvas and Sennrich 2024).
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace sotto {

class CharacterRuns {
 public:
  CharacterRuns() = default;
  explicit CharacterRuns(std::string_view text);

  /// Mixes in `other`, whose counts are multiplied by `share`.
  void add(const CharacterRuns& other, float share);
  float characters() const { return totals_[0]; }
  /// From 0 to 1.
  float chrf(const CharacterRuns& reference) const;

 private:
  static constexpr size_t kOrders = 6;

  /// By a run's hash, whose lowest three bits are its length less one.
  std::unordered_map<uint64_t, float> counts_;
  std::array<float, kOrders> totals_ = {};
};

}  // namespace sotto

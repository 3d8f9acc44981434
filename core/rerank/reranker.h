// The fitted numbers of each setting. `sotto-tools fit-reranker` writes them, and models/reranker.json is compiled in.
#pragma once

#include <memory>

#include "core/rerank/features.h"

namespace sotto {

enum class Quality : uint8_t { kFast, kBalanced, kBest };
inline constexpr std::array<std::string_view, 3> kQualityNames = {"fast", "balanced", "best"};

struct Coefficients {
  Features screen = {};  ///< Rank the whole pool, without the reverse score.
  Features final = {};   ///< Rank the finalists.
  Evidences confidence = {};

  /// A feature without weight is not computed, and no variant is made for it.
  bool uses(Feature feature) const { return screen[feature] != 0 || final[feature] != 0; }
  /// The probability that a translation's chrF against a translator's is at least 40.
  float confidence_of(const Evidences& evidence) const;
};

class Reranker {
 public:
  /// A weight that is left out is 0. Throws PackError.
  explicit Reranker(std::string_view json);
  static const std::shared_ptr<const Reranker>& shipped();

  const Coefficients& operator[](Quality quality) const { return settings_.at(static_cast<size_t>(quality)); }

 private:
  std::array<Coefficients, kQualityNames.size()> settings_;
};

}  // namespace sotto

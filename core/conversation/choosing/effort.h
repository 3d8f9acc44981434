// What each setting may spend on a sentence. Regrets and margins are in nats, so a model that is sure spends less.
#pragma once

#include "core/rerank/reranker.h"
#include "core/search/beam.h"

namespace sotto {

struct Effort {
  Beam beam;         ///< Of the first search.
  size_t forks = 0;  ///< See Pool::vary_at_doubts.
  float fork_regret = 0;
  bool samples = false;  ///< It draws TranslateOptions::samples.
  size_t finalists = 0;  ///< See RankingOptions.
  float margin = 0;
  /// With a higher mean probability of a token, the model needs no reverse score to choose among its own translations.
  float sure = 1;
  /// A decoder keeps every prefix until its batch ends, so a batch is this many times smaller.
  size_t batch_share = 1;
};

inline const Effort& effort_of(Quality quality) {
  static constexpr std::array<Effort, kQualityNames.size()> kEfforts = {{
      {},
      {.beam = {4, 2}, .finalists = 3, .margin = 1.5F, .sure = 0.75F, .batch_share = 4},
      {.beam = {4},
       .forks = 4,
       .fork_regret = 3,
       .samples = true,
       .finalists = 12,
       .margin = INFINITY,
       .batch_share = 1000},
  }};
  return kEfforts.at(static_cast<size_t>(quality));
}

}  // namespace sotto

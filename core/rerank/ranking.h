// The cascade: the features that read only text rank the whole pool, and the reverse model then ranks the leaders.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/rerank/reranker.h"

namespace sotto {

struct Candidate {
  std::string text;         ///< As the reader would get it.
  std::string written;      ///< As the model wrote it, with stand-ins. The features read this.
  const char* origin = "";  ///< What put it into the pool.
  size_t draws = 0;         ///< How many samples gave it.
  Features features = {};
  float agreement = 1;                      ///< Its chrF against the pool.
  std::optional<float> sureness_back = {};  ///< Its reverse score for each token, if it got one.
  float score = 0;
  /// How far it got. Only the scores of one round can be compared.
  enum Round : uint8_t { kRefused, kScreened, kFinal } round = kScreened;
};

struct RankingOptions {
  size_t finalists = 0;  ///< The most candidates that get the features that need a model.
  float margin = 0;      ///< None gets them that is further behind the leader, in nats of the model's score.
  /// Sets those features of the candidates at some places. Returns false if it has set none.
  std::function<bool(std::span<const size_t>)> examine;
};

/// Sets the features that compare the candidates with each other, and with `remembered`, which is `nearness` near.
void compare(std::span<Candidate> pool, std::string_view remembered, float nearness);

/// Returns the places of the pool's candidates, best first. At least one must not be refused.
std::vector<size_t> rank(std::span<Candidate> pool, const Coefficients& weights, const RankingOptions& options);

/// Why `chosen` won over the model's `first` translation.
const char* reason_for(const Candidate& chosen, const Candidate& first, const Coefficients& weights);

}  // namespace sotto

#include "core/rerank/ranking.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/rerank/chrf.h"

namespace sotto {
namespace {

constexpr float kCharactersOfLength = 10;
/// Without samples, a candidate's share of the consensus is its probability to this power.
constexpr float kFlattening = 0.5F;

/// Of the consensus. They add up to 1.
std::vector<float> shares_of(std::span<const Candidate> pool) {
  const bool is_sampled = std::ranges::any_of(pool, &Candidate::draws);
  float likeliest = -INFINITY;
  for (const Candidate& candidate : pool) likeliest = std::max(likeliest, candidate.features[kModel]);
  std::vector<float> shares;
  for (const Candidate& candidate : pool) {
    shares.push_back(is_sampled ? static_cast<float>(candidate.draws)
                                : std::exp(kFlattening * (candidate.features[kModel] - likeliest)));
  }
  const float total = std::reduce(shares.begin(), shares.end());
  for (float& share : shares) share /= total;
  return shares;
}

float weigh(const Features& features, const Features& weights) {
  return std::inner_product(features.begin(), features.end(), weights.begin(), 0.0F);
}

}  // namespace

void compare(std::span<Candidate> pool, std::string_view remembered, float nearness) {
  const std::vector<float> shares = shares_of(pool);
  std::vector<CharacterRuns> runs;
  CharacterRuns mix;
  for (size_t i = 0; i < pool.size(); ++i) mix.add(runs.emplace_back(pool[i].written), shares[i]);
  const CharacterRuns approved(remembered);
  for (size_t i = 0; i < pool.size(); ++i) {
    Features& features = pool[i].features;
    pool[i].agreement = runs[i].chrf(mix);
    features[kLength] = runs[i].characters() / kCharactersOfLength;
    features[kConsensus] = pool[i].agreement * mix.characters() / kCharactersOfLength;
    if (nearness == 0) continue;
    features[kMemory] =
        nearness * CharacterRuns(pool[i].text).chrf(approved) * approved.characters() / kCharactersOfLength;
  }
}

std::vector<size_t> rank(std::span<Candidate> pool, const Coefficients& weights, const RankingOptions& options) {
  std::vector<size_t> order(pool.size());
  std::iota(order.begin(), order.end(), 0);
  const auto sort = [&] {
    std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return std::pair(pool[i].round, pool[i].score); });
  };
  for (Candidate& candidate : pool) candidate.score = weigh(candidate.features, weights.screen);
  sort();

  const float least = pool[order[0]].score - options.margin * weights.screen[kModel];
  std::vector<size_t> finalists;
  for (const size_t i : order) {
    if (finalists.size() == options.finalists || pool[i].round == Candidate::kRefused || pool[i].score < least) break;
    finalists.push_back(i);
  }
  // No variant replaces the model's first translation unexamined.
  if (!finalists.empty() && pool[0].round != Candidate::kRefused && std::ranges::count(finalists, 0) == 0) {
    if (finalists.size() == options.finalists) finalists.pop_back();
    finalists.push_back(0);
  }
  if (finalists.empty() || !options.examine(finalists)) return order;
  for (const size_t i : finalists) {
    pool[i].score = weigh(pool[i].features, weights.final);
    pool[i].round = Candidate::kFinal;
  }
  sort();
  return order;
}

const char* reason_for(const Candidate& chosen, const Candidate& first, const Coefficients& weights) {
  if (first.round == Candidate::kRefused) return kFeatureNames[kAddress].reason;
  const Features& used = first.round == Candidate::kFinal ? weights.final : weights.screen;
  Features gains;
  for (size_t i = 0; i < kFeatureCount; ++i) gains[i] = used[i] * (chosen.features[i] - first.features[i]);
  return kFeatureNames[std::ranges::max_element(gains) - gains.begin()].reason;
}

}  // namespace sotto

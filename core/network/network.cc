#include "core/network/network.h"

namespace sotto {

std::vector<std::vector<float>> Decoder::score(std::span<const Target> targets) {
  std::vector<Extension> chains;
  for (const auto& [source, tokens] : targets) {
    for (size_t i = 0; i < tokens.size(); ++i) {
      const auto previous = static_cast<Node>(node_count() + chains.size()) - 1;
      chains.push_back({.source = source,
                        .parent = i == 0 ? kNoNode : previous,
                        .token = i == 0 ? kNoToken : tokens[i - 1],
                        .asked = tokens.subspan(i, 1)});
    }
  }
  const std::vector<Prediction> predictions = step(chains, {.best = 0, .exact = true});

  std::vector<std::vector<float>> scores;
  auto prediction = predictions.begin();
  for (const Target& target : targets) {
    for (float& score : scores.emplace_back(target.tokens.size())) score = prediction++->asked[0];
  }
  return scores;
}

}  // namespace sotto

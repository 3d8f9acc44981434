#include "core/network/network.h"

namespace sotto {

std::vector<std::vector<Prediction>> Decoder::follow(std::span<const Target> targets, const StepOptions& options) {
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
  std::vector<Prediction> predictions = step(chains, options);

  std::vector<std::vector<Prediction>> followed;
  auto next = predictions.begin();
  for (const Target& target : targets) {
    for (Prediction& prediction : followed.emplace_back(target.tokens.size())) prediction = std::move(*next++);
  }
  return followed;
}

std::vector<std::vector<float>> Decoder::score(std::span<const Target> targets) {
  std::vector<std::vector<float>> scores;
  for (const std::vector<Prediction>& predictions : follow(targets, {.best = 0, .exact = true})) {
    scores.emplace_back();
    for (const Prediction& prediction : predictions) scores.back().push_back(prediction.asked[0]);
  }
  return scores;
}

}  // namespace sotto

#include "core/search/sampling.h"

#include <cmath>
#include <random>

namespace sotto {
namespace {

/// More tokens than these are rarely over any useful epsilon.
constexpr size_t kChoices = 16;

struct Group {
  Node parent;  ///< The prefix without its last token.
  Sample sample;
};

/// Shares `count` draws among `choices`. They are evenly spaced from one random `offset` in [0, 1), which keeps each
/// draw's distribution and takes most of the chance out of the counts.
std::vector<size_t> share_out(size_t count, std::span<const Choice> choices, double offset) {
  double total = 0;
  for (const Choice& choice : choices) total += std::exp(choice.log_probability - choices[0].log_probability);
  std::vector<size_t> shares;
  double reached = 0;
  size_t given = 0;
  for (const Choice& choice : choices) {
    reached += std::exp(choice.log_probability - choices[0].log_probability);
    shares.push_back(static_cast<size_t>(reached / total * static_cast<double>(count) + offset) - given);
    given += shares.back();
  }
  return shares;
}

}  // namespace

std::vector<Sample> sample(Decoder& decoder, const Architecture& architecture, const Start& start,
                           const SamplingOptions& options) {
  std::minstd_rand random(options.seed);
  std::vector<Sample> finished;
  std::vector<Group> live = {{start.parent, {start.prefix, options.count}}};
  while (!live.empty()) {
    std::vector<Extension> extensions;
    for (const auto& [parent, drawn] : live) {
      extensions.push_back(extension_to(drawn.hypothesis, start.source, parent));
    }
    const std::vector<Prediction> predictions = decoder.step(extensions, {.best = kChoices});

    std::vector<Group> next;
    for (size_t i = 0; i < live.size(); ++i) {
      const auto& [prefix, count] = live[i].sample;
      std::vector<Choice> choices;
      for (const Choice& choice : predictions[i].best) {
        if (!choices.empty() && choice.log_probability < std::log(options.epsilon)) break;
        if (start.allows(architecture, prefix.with(choice).tokens)) choices.push_back(choice);
      }
      const std::vector<size_t> shares =
          share_out(count, choices, static_cast<double>(random()) / std::minstd_rand::modulus);
      for (size_t k = 0; k < choices.size(); ++k) {
        if (shares[k] == 0) continue;
        Sample longer{prefix.with(choices[k]), shares[k]};
        if (choices[k].token == architecture.end_token) {
          finished.push_back(std::move(longer));
        } else if (longer.hypothesis.tokens.size() < start.limit) {
          next.push_back({predictions[i].node, std::move(longer)});
        }
      }
    }
    live = std::move(next);
  }
  return finished;
}

}  // namespace sotto

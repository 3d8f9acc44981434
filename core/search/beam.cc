#include "core/search/beam.h"

#include <algorithm>

#include "core/errors.h"

namespace sotto {
namespace {

/// A one-word source may need more tokens than any multiple of its length.
constexpr size_t kLeastLengthLimit = 12;

struct Live {
  size_t source;
  Node parent;  ///< The prefix without the hypothesis's last token.
  Hypothesis hypothesis;
};

struct Candidate {
  size_t live;
  Token token;
  float log_probability;
};

}  // namespace

std::vector<std::vector<Hypothesis>> beam_search(const Network& network, const Architecture& architecture,
                                                 std::span<const Tokens> sources, size_t beam) {
  const std::unique_ptr<Decoder> decoder = network.encode(sources);
  std::vector<std::vector<Hypothesis>> finished(sources.size());
  std::vector<Live> live;  // Grouped by source.
  for (size_t source = 0; source < sources.size(); ++source) live.push_back({source, kNoNode, {}});

  while (!live.empty()) {
    std::vector<Extension> extensions;
    for (const auto& [source, parent, hypothesis] : live) {
      extensions.push_back({source, parent, parent == kNoNode ? kNoToken : hypothesis.tokens.back()});
    }
    const std::vector<Prediction> predictions = decoder->step(extensions, {.best = beam + 1});

    std::vector<Live> next;
    for (size_t i = 0; i < live.size();) {
      const size_t source = live[i].source;
      std::vector<Candidate> candidates;
      for (; i < live.size() && live[i].source == source; ++i) {
        for (const auto& [token, log_probability] : predictions[i].best) {
          if (token == architecture.banned_token) continue;
          candidates.push_back({i, token, live[i].hypothesis.log_probability + log_probability});
        }
      }
      std::ranges::stable_sort(candidates, std::greater(), &Candidate::log_probability);
      candidates.resize(std::min(candidates.size(), beam - finished[source].size()));

      const size_t limit = std::max(architecture.length_factor * sources[source].size(), kLeastLengthLimit);
      for (const Candidate& candidate : candidates) {
        Hypothesis longer{live[candidate.live].hypothesis.tokens, candidate.log_probability};
        longer.tokens.push_back(candidate.token);
        if (candidate.token == architecture.end_token || longer.tokens.size() == limit) {
          finished[source].push_back(std::move(longer));
        } else {
          next.push_back({source, predictions[candidate.live].node, std::move(longer)});
        }
      }
    }
    live = std::move(next);
  }

  for (std::vector<Hypothesis>& hypotheses : finished) {
    if (hypotheses.empty()) throw PackError("the model's weights give no translation");
    std::ranges::stable_sort(hypotheses, std::greater(), &Hypothesis::mean_log_probability);
  }
  return finished;
}

}  // namespace sotto

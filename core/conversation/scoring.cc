#include "core/conversation/scoring.h"

#include <algorithm>
#include <numeric>

#include "core/conversation/shown_context.h"

namespace sotto {

std::vector<Score> score_pairs(const DirectedModel& model, std::span<const Pair> pairs) {
  std::vector<Score> scores;
  while (scores.size() < pairs.size()) {
    std::vector<Tokens> sources;
    std::vector<Tokens> targets;
    for (size_t i = scores.size(), tokens = 0; i < pairs.size() && tokens < 2 * kBatchTokens; ++i) {
      check_message(pairs[i].source);
      Tokens& source = sources.emplace_back(within_limit(model.source_tokens(pairs[i].source.text)));
      std::ranges::copy(ShownContext(model, pairs[i].source.context).tokens(), std::back_inserter(source));
      tokens += source.size();
      tokens += targets.emplace_back(within_limit(model.target_tokens(pairs[i].target))).size();
    }
    std::vector<Decoder::Target> given;
    for (const Tokens& target : targets) given.push_back({given.size(), target});
    for (const std::vector<float>& each : model.model().network().encode(sources)->score(given)) {
      scores.push_back({std::reduce(each.begin(), each.end(), 0.0), each.size()});
    }
  }
  return scores;
}

}  // namespace sotto

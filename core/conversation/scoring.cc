#include "core/conversation/scoring.h"

#include <algorithm>
#include <numeric>

#include "core/conversation/drafting/shown_context.h"

namespace sotto {

std::vector<Score> score_pairs(const DirectedModel& model, std::span<const Pair> pairs) {
  std::vector<Score> scores;
  while (scores.size() < pairs.size()) {
    std::vector<Tokens> sources;
    std::vector<Tokens> targets;
    for (size_t i = scores.size(), tokens = 0; i < pairs.size() && tokens < 2 * kBatchTokens; ++i) {
      check_message(pairs[i].source);
      Tokens& source = sources.emplace_back(within_limit(model.source_tokens(pairs[i].source.text)));
      std::ranges::copy(ShownContext(model, pairs[i].source.context).tokens(pairs[i].source.text),
                        std::back_inserter(source));
      tokens += source.size();
      tokens += targets.emplace_back(within_limit(model.target_tokens(pairs[i].target))).size();
    }
    std::vector<Decoder::Target> given;
    for (const Tokens& target : targets) given.push_back({given.size(), target});
    const std::vector<std::vector<float>> found = model.network().encode(sources)->score(given);
    for (size_t i = 0; i < found.size(); ++i) {
      scores.push_back({std::reduce(found[i].begin(), found[i].end(), 0.0), found[i].size()});
      for (size_t k = 0; k < found[i].size(); ++k) {
        scores.back().pieces.push_back({model.to().vocabulary.piece(targets[i][k]), found[i][k]});
      }
    }
  }
  return scores;
}

}  // namespace sotto

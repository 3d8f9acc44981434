#include "core/conversation/result.h"

#include <algorithm>
#include <cmath>

namespace sotto {

void Result::weigh(const Decision& decision, bool explain) {
  confidence = std::min<double>(confidence, decision.confidence);
  warnings |= decision.attempt.warnings;
  if (explain && !decision.explanation.candidates.empty()) explanations.push_back(decision.explanation);
}

void Result::append(const Decision& decision) {
  const Attempt& chosen = decision.attempt;
  float least_regret = -INFINITY;
  for (Alternative other : decision.alternatives) {
    // The reranker's order holds within a sentence.
    least_regret = other.regret = std::max(other.regret, least_regret);
    const auto place =
        std::ranges::find_if(swaps_, [&](const Swap& swap) { return swap.alternative.regret > other.regret; });
    swaps_.insert(place, {text.size(), chosen.text.size(), std::move(other)});
    if (swaps_.size() > kMaxAlternatives) swaps_.pop_back();
  }
  text += chosen.text;
  tokens.insert(tokens.end(), chosen.hypothesis.tokens.begin(), chosen.hypothesis.tokens.end());
}

std::vector<std::string> Result::alternatives() const {
  std::vector<std::string> texts;
  for (const auto& [at, length, other] : swaps_) texts.emplace_back(text).replace(at, length, other.text);
  return texts;
}

}  // namespace sotto

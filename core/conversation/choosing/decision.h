// What was chosen for a sentence, and why.
#pragma once

#include "core/conversation/drafting/attempt.h"
#include "core/rerank/ranking.h"

namespace sotto {

inline constexpr size_t kMaxAlternatives = 3;

struct Explanation {
  std::string source;
  const char* reason = "";
  std::vector<Candidate> candidates;  ///< Best first.
  Evidences evidence = {};
};

struct Alternative {
  std::string text;
  float regret = 0;  ///< How much less likely the model finds it than what was chosen, in nats.
};

struct Decision {
  Attempt attempt;
  float confidence = 1;
  std::vector<Alternative> alternatives = {};
  Explanation explanation = {};
};

/// What the confidence in `attempt` is estimated from. It is the pool's `chosen` one, for a sentence of `message`.
Evidences evidence_of(const Attempt& attempt, const Candidate& chosen, std::string_view message);

/// Candidates that say what the chosen one says, each in other words. `order` has their places, best first.
std::vector<Alternative> alternatives_in(std::span<const Candidate> pool, std::span<const size_t> order,
                                         const Language& language);

Decision remembered(std::string_view source, const std::string& translation);

}  // namespace sotto

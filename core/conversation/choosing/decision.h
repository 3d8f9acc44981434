// What was chosen for a sentence, and why.
#pragma once

#include "core/conversation/drafting/draft.h"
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

inline Decision remembered(std::string_view source, const std::string& translation) {
  return {
      .attempt = {translation},
      .explanation = {std::string(source), "It is an approved translation.", {{translation, translation, "memory"}}}};
}

}  // namespace sotto

// The translation of some messages, a batch of sentences at a time, so that the caller can stream and abort.
#pragma once

#include <string>
#include <vector>

#include "core/conversation/stage.h"

namespace sotto {

inline constexpr size_t kMaxMessageLength = 100'000;  ///< Characters.
inline constexpr size_t kMaxBeam = 16;

struct Result {
  std::string text;
  /// The geometric mean of the probabilities of the tokens that were written. 1 if there were none.
  double confidence = 1;
  Tokens tokens;  ///< What the last model of the route wrote.
};

class Job {
 public:
  /// The messages are independent of each other. Throws LimitError.
  Job(const std::vector<DirectedModel>& route, std::vector<std::string> messages, const TranslateOptions& options);

  /// Does one batch of work. Returns whether any is left.
  bool advance();

  /// One for each message, growing as the job advances.
  const std::vector<Result>& results() const { return results_; }

 private:
  struct Evidence {
    double log_probability = 0;
    size_t tokens = 0;
  };
  void deliver(size_t stage, const Part& part);

  std::vector<std::string> messages_;
  size_t started_ = 0;  ///< Messages that the first stage was given.
  std::vector<Stage> stages_;
  std::vector<Result> results_;
  std::vector<Evidence> evidence_;
};

}  // namespace sotto

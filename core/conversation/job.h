// The translation of some messages, a batch of sentences at a time, so that the caller can stream and abort.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/conversation/stage.h"

namespace sotto {

inline constexpr size_t kMaxBeam = 16;

/// Terms from the route's first language to its last. Of two that match as far, the later list's wins.
using TermLists = std::vector<std::shared_ptr<const Terms>>;
std::vector<const Terms*> pointers_to(const TermLists& terms);

struct Result {
  std::string text;
  /// The geometric mean of the probabilities of the tokens that were written. 1 if there were none.
  double confidence = 1;
  Warnings warnings = 0;
  Tokens tokens;  ///< What the last model of the route wrote.
};

class Job {
 public:
  /// The messages are independent of each other. Throws LimitError.
  Job(const std::vector<DirectedModel>& route, std::vector<Message> messages, const TranslateOptions& options,
      TermLists terms);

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

  std::vector<Message> messages_;
  TermLists terms_;
  size_t started_ = 0;  ///< Messages that the first stage was given.
  std::vector<Stage> stages_;
  std::vector<Result> results_;
  std::vector<Evidence> evidence_;
};

}  // namespace sotto

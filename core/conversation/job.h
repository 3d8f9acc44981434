// The translation of some messages, a batch of sentences at a time, so that the caller can stream and abort.
#pragma once

#include <memory>
#include <vector>

#include "core/conversation/result.h"
#include "core/conversation/stage.h"

namespace sotto {

class Job {
 public:
  /// The messages are independent of each other. Throws LimitError.
  Job(const std::vector<ModelPair>& route, std::vector<Message> messages, const TranslateOptions& options,
      TermLists terms);

  /// Does one batch of work. Returns whether any is left.
  bool advance();

  /// One for each message, growing as the job advances.
  const std::vector<Result>& results() const { return results_; }

 private:
  void start(size_t index);
  void deliver(size_t stage, const Part& part);

  std::vector<Message> messages_;  ///< The stages refer to them.
  TranslateOptions options_;
  TermLists terms_;
  const Language* from_ = nullptr;
  const Language* to_ = nullptr;
  size_t started_ = 0;                          ///< Messages that the first stage was given.
  std::vector<std::unique_ptr<Stage>> stages_;  ///< One for each leg of the route.
  std::vector<Result> results_;
};

}  // namespace sotto

// Translates texts with one model: splits them into sentences, decodes those in batches, and puts them back
// between the white space and signs that lay between them.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/conversation/model.h"

namespace sotto {

struct TranslateOptions {
  bool raw = false;  ///< Give each text to the model whole and as it is, for comparing engines.
  size_t beam = 1;   ///< Hypotheses kept for each sentence. 1 is greedy.
};

/// A translated sentence and the text before it. Joined, the parts of a message are its translation.
struct Part {
  size_t message = 0;
  std::string text;
  Tokens tokens;  ///< What the model wrote.
  float log_probability = 0;
};

class Stage {
 public:
  Stage(DirectedModel model, const TranslateOptions& options) : model_(std::move(model)), options_(options) {}

  /// Queues more text of a message. Throws LimitError.
  void push(size_t message, std::string_view text);

  bool is_empty() const { return queue_.empty(); }
  bool has_full_batch() const { return queued_tokens_ * options_.beam >= kBatchTokens; }

  /// Translates one batch from the front of the queue.
  std::vector<Part> run_batch();

 private:
  struct Waiting {
    size_t message;
    std::string before;  ///< Copied as it is.
    Tokens source;       ///< Empty if there is nothing to translate.
  };
  void enqueue(size_t message, std::string_view before, Tokens source);

  DirectedModel model_;
  TranslateOptions options_;
  std::deque<Waiting> queue_;
  size_t queued_tokens_ = 0;
};

}  // namespace sotto

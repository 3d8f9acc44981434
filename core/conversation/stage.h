// Translates texts with one model: protects their spans, splits them into sentences, decodes those in batches, and puts
// them back between the white space and signs that lay between them.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/conversation/draft.h"
#include "core/conversation/message.h"
#include "core/text/terms.h"

namespace sotto {

struct TranslateOptions {
  bool raw = false;  ///< Give each text to the model whole and as it is, for comparing engines.
  size_t beam = 1;   ///< Hypotheses kept for each sentence. 1 is greedy.
};

/// A translated sentence and the text before it. Joined, the parts of a message are its translation.
struct Part {
  size_t message = 0;
  std::string text;
  Hypothesis hypothesis;  ///< What the model wrote.
  Warnings warnings = 0;
  std::vector<std::string> kept;  ///< Its names, codes and terms, which a second model must leave as they are.
};

class Stage {
 public:
  /// A stage that is not the last gives its model no term, since the term is in neither of its languages.
  Stage(DirectedModel model, const TranslateOptions& options, bool is_last)
      : model_(std::make_shared<DirectedModel>(std::move(model))), options_(options), is_last_(is_last) {}

  /// Queues more text of a message. Throws LimitError.
  void push(size_t index, const Message& message, std::span<const Terms* const> terms);

  /// Of the sentences that wait.
  std::vector<const Draft*> drafts() const;
  bool is_empty() const { return queue_.empty(); }
  bool has_full_batch() const { return queued_tokens_ * options_.beam >= kBatchTokens; }

  /// Translates one batch from the front of the queue.
  std::vector<Part> run_batch();

 private:
  struct Waiting {
    Part part;                     ///< With the text before the sentence.
    Tokens source;                 ///< Empty if there is nothing to translate.
    std::shared_ptr<Draft> draft;  ///< Null for a raw text.
    char missing_mark = 0;
  };
  void enqueue(Waiting waiting);
  void translate_raw(std::span<Waiting* const> batch) const;
  void translate(std::span<Waiting* const> batch) const;

  std::shared_ptr<const DirectedModel> model_;  ///< Drafts refer to it, so it must not move.
  TranslateOptions options_;
  bool is_last_;
  std::deque<Waiting> queue_;
  size_t queued_tokens_ = 0;
};

}  // namespace sotto

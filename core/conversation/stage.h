// Translates texts with one model: protects their spans, splits them into sentences, decodes those in batches, and puts
// them back between the white space and signs that lay between them.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/conversation/choosing/chooser.h"
#include "core/text/terms.h"

namespace sotto {

/// A sentence and the text around it. Joined, the parts of a message are its translation.
struct Part {
  size_t message = 0;
  std::string before;
  Decision decision = {};
  std::string after = {};
  std::vector<std::string> kept = {};  ///< Its names, codes and terms, which a second model must leave as they are.

  std::string text() const { return before + decision.attempt.text + after; }
};

class Stage {
 public:
  /// A stage that is not the last gives its model no term, since the term is in neither of its languages.
  Stage(ModelPair models, TranslateOptions options, bool is_last)
      : models_(std::make_shared<ModelPair>(std::move(models))), options_(std::move(options)), is_last_(is_last) {}

  /// Queues more text of a message. `memory` may be null. Throws LimitError.
  void push(size_t index, const Message& message, std::span<const Terms* const> terms,
            const Recollection* memory = nullptr);

  /// Of the sentences that wait.
  std::vector<const Draft*> drafts() const;
  bool is_empty() const { return queue_.empty(); }
  bool has_full_batch() const { return fills_batch(queued_tokens_); }

  /// Translates one batch from the front of the queue.
  std::vector<Part> run_batch();

 private:
  struct Waiting {
    Part part;
    Tokens source;                     ///< Empty if the model has nothing to translate.
    std::shared_ptr<Draft> draft;      ///< Null for a raw text.
    std::shared_ptr<Chooser> chooser;  ///< Its message's.
    Recalled recalled;
  };
  bool fills_batch(size_t tokens) const;
  void enqueue(Waiting waiting);
  void translate_raw(std::span<Waiting* const> batch) const;
  void translate(std::span<Waiting* const> batch) const;

  std::shared_ptr<const ModelPair> models_;  ///< Drafts refer to them, so they must not move.
  TranslateOptions options_;
  bool is_last_;
  std::deque<Waiting> queue_;
  size_t queued_tokens_ = 0;
};

}  // namespace sotto

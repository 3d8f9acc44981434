// One leg of a route. It queues the sentences of the messages that it is given, and translates them in batches.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/conversation/choosing/chooser.h"
#include "core/conversation/drafting/drafter.h"

namespace sotto {

/// A sentence and the text around it. Joined, the parts of a message are its translation.
struct Part {
  size_t message = 0;
  std::string before;
  Decision decision = {};
  std::string after = {};
  std::vector<std::string> kept = {};  ///< See Segment.

  std::string text() const { return before + decision.attempt.text + after; }
};

class Stage {
 public:
  Stage(ModelPair models, TranslateOptions options, bool is_last)
      : models_(std::move(models)), options_(std::move(options)), is_last_(is_last) {}

  /// Queues `text`, which is all of `message` or its next part. `message` must stay until its last part is translated,
  /// and `memory` may be null. Throws LimitError.
  void push(size_t index, const Message& message, std::string_view text, const TermLists& terms,
            const Recollection* memory = nullptr);

  bool is_empty() const { return queue_.empty(); }
  bool has_full_batch() const { return fills_batch(queued_tokens_); }

  /// Translates one batch from the front of the queue.
  std::vector<Part> run_batch();

 private:
  /// What the sentences of one message share.
  struct Shared {
    size_t index;
    Drafter drafter;
    Chooser chooser;
  };
  struct Waiting {
    Part part;
    Tokens input = {};                  ///< Empty if the model has nothing to translate.
    std::unique_ptr<Draft> draft = {};  ///< Null for a raw text, and for one without words.
    Recalled recalled = {};
    std::shared_ptr<Shared> message = {};
  };
  bool fills_batch(size_t tokens) const;
  void enqueue(Waiting waiting);
  void translate_raw(std::span<Waiting* const> batch) const;
  void translate(std::span<Waiting* const> batch) const;

  ModelPair models_;
  TranslateOptions options_;
  bool is_last_;
  std::shared_ptr<Shared> latest_;
  std::deque<Waiting> queue_;
  size_t queued_tokens_ = 0;
};

}  // namespace sotto

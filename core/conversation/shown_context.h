// The context as a model that was trained on it is shown it. It follows the sentence and its end token:
//
//   You can return it.</s><informal><category> Jackets, Outerwear<turn> Ok, danke.<turn> Die Jacke ist zu klein.
//
// So the sentence stands where the base model learned to find it, and the nearest context is the latest. Only turns as
// they were typed are shown, so that one wrong translation does not spread.
#pragma once

#include <deque>

#include "core/conversation/message.h"
#include "core/conversation/model.h"
#include "core/text/masked.h"

namespace sotto {

class ShownContext {
 public:
  /// `model` must outlive this. It is shown only the kinds of context that its pack names.
  ShownContext(const DirectedModel& model, const Context& context);

  Tokens tokens() const;
  /// Makes a sentence of the message itself the latest turn.
  void add(const Masked& sentence);

 private:
  struct Said {
    Tokens tokens;
    bool by_writer;
  };
  void add_category(std::string_view path);
  Tokens encode(const Masked& text, const Language& language) const;

  const DirectedModel& model_;
  const ContextTokens& trained_;
  size_t window_;
  Tokens head_;
  std::deque<Said> turns_;  ///< Latest first.
};

}  // namespace sotto

// The context as a model that was trained on it is shown it. It follows the sentence and its end token:
//
//   You can return it.</s><informal><category> Jackets, Outerwear<turn> Ok, danke.<turn> Die Jacke ist zu klein.
//
// So the sentence stands where the base model learned to find it, and the nearest context is the latest. Only turns as
// they were typed are shown, so that one wrong translation does not spread.
#pragma once

#include <deque>
#include <optional>

#include "core/conversation/context/message.h"
#include "core/conversation/drafting/model.h"

namespace sotto {

class ShownContext {
 public:
  /// `model` must outlive this. It is shown only the kinds of context that its pack names.
  ShownContext(const DirectedModel& model, const Context& context);

  /// What follows `sentence`.
  Tokens tokens(std::string_view sentence) const;
  /// Makes a sentence of the message itself the latest turn.
  void add(std::string sentence);

 private:
  struct Said {
    bool by_writer;
    std::string text;
    mutable std::optional<Tokens> tokens = {};  ///< Most turns are never shown, so they are encoded on first use.
  };
  void add_to_head(Token marker, const Tokens& tokens, size_t most);
  Tokens encode(std::string_view text, const Language& language) const;
  const Tokens& tokens_of(const Said& said) const;
  /// How many tokens each turn gets of `budget`, with its marker.
  std::vector<size_t> share_out(size_t budget, size_t kept_for_writer) const;

  const DirectedModel& model_;
  const ContextTokens& trained_;
  size_t window_;
  Tokens head_;
  std::deque<Said> turns_;  ///< Latest first.
};

}  // namespace sotto

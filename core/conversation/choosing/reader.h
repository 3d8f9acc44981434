// What the conversation and the product tell about the one who will read a message, and so what a translation should
// have to suit them.
#pragma once

#include "core/conversation/choosing/product_words.h"
#include "core/rerank/address_wish.h"
#include "core/rerank/pronoun_wish.h"
#include "core/rerank/word_wish.h"

namespace sotto {

/// For one sentence.
struct Wishes {
  AddressWish address;
  PronounWish pronoun;
  WordWish words;
  bool keep_senses;  ///< The model chose its words in view of the product. See `guard_senses`.
};

class Reader {
 public:
  /// `model` must outlive this. Unless it `reaches_reader`, the turns' translations are not in its language.
  Reader(const DirectedModel& model, const Context& context, bool reaches_reader);

  /// `source` is the next sentence. The wishes must not outlive this.
  Wishes wishes_for(std::string_view source, const Coefficients& weights);
  /// They are given `translation`, which is then the latest turn.
  void reads(std::string_view translation);

 private:
  void remember(Exchange turn);

  const DirectedModel& model_;
  Address address_;
  Exchanges earlier_;
  ProductWords product_;
};

}  // namespace sotto

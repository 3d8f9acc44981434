// Chooses the translation of each sentence of one message: it says how far the pool grows, and has it ranked.
#pragma once

#include "core/conversation/choosing/decision.h"
#include "core/conversation/choosing/options.h"
#include "core/conversation/choosing/pool.h"
#include "core/conversation/choosing/product_words.h"
#include "core/rerank/pronoun_wish.h"

namespace sotto {

/// A model, and the one for the way back if there is one.
struct ModelPair {
  DirectedModel forward;
  std::optional<DirectedModel> back = {};
};

class Chooser {
 public:
  /// `models` must outlive this. Unless it `reaches_reader`, another model comes after it.
  Chooser(const ModelPair& models, const Message& message, TranslateOptions options, bool reaches_reader);

  /// `found` is what a search from `start` gave, best first. The sentences must come in their order.
  Decision choose(const Draft& draft, Decoder& decoder, const Start& start, std::vector<Attempt> found,
                  const Recalled& near);
  /// For a sentence that needs no choice.
  Decision accept(std::string_view source, const std::string& translation);

 private:
  struct Wishes {
    AddressWish address;
    PronounWish pronoun;
    WordWish words;
  };
  Wishes wishes_for(std::string_view source);
  void grow(Pool& pool, const Wishes& wishes) const;
  void rate(Pool& pool, const Wishes& wishes) const;
  bool examine(const Draft& draft, Pool& pool, std::span<const size_t> finalists) const;
  Decision decide(Pool& pool, const std::vector<size_t>& order, Quality calibration) const;
  void note(std::string_view source, std::string_view target, bool by_reader);

  const ModelPair& models_;
  TranslateOptions options_;
  const Coefficients& weights_;
  std::vector<std::string> given_;
  bool is_shown_category_;
  Address address_ = Address::kNone;
  Exchanges earlier_;
  ProductWords product_;
};

}  // namespace sotto

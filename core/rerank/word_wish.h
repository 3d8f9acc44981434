// The words that a translation should use: those that the reader typed, and the product's.
//
// No alignment is needed. If the reader's turn was translated with "phone" and the sentence has "phone", one of that
// turn's nouns is the reader's word for it, and the model's probabilities tell which.
#pragma once

#include "core/rerank/exchange.h"
#include "core/rerank/ranking.h"

namespace sotto {

class WordWish {
 public:
  /// `product` has the words of the product's name and category, in the target language as far as they are known.
  WordWish(std::string_view source, const Language& from, const Language& to, const Exchanges& earlier,
           std::vector<std::string> product);

  /// Sets kCopied, kReaderTerm, kEcho and kProduct.
  void rate(std::string_view text, Features& features) const;

  struct Wanted {
    std::string word;  ///< Folded.
    Feature feature;   ///< The one that would reward it.
  };
  /// What `text` lacks. The end of a product's compound counts as a word: "brille" of "sonnenbrille".
  std::vector<Wanted> missing_from(std::string_view text) const;
  /// Whether `word` names a thing, and not in the reader's own way.
  bool may_replace(std::string_view word) const;

 private:
  bool is_of_product(std::string_view word) const;

  const Language& to_;
  const Exchanges& earlier_;
  std::vector<std::string> source_;
  std::vector<std::string> product_;
  std::vector<std::string>
      related_;        ///< Typed by the reader, in turns whose translation shares a word with the source.
  size_t shared_ = 0;  ///< How many words of the source those translations have.
};

/// Sets kSense, after WordWish::rate. Consensus and the reverse score know nothing of the product, and favour a word's
/// commonest sense. It needs a language that marks its nouns.
void guard_senses(std::span<Candidate> pool, const Language& language);

/// Whether `word` is `compound`, or its last part, give or take an ending. Both are folded.
bool is_part_of(std::string_view word, std::string_view compound);

}  // namespace sotto

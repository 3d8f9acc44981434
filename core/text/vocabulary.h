// Text to a model's token ids and back, with SentencePiece.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/pack/architecture.h"

namespace sentencepiece {
class SentencePieceProcessor;
}

namespace sotto {

class Vocabulary {
 public:
  /// `model` is a SentencePiece file. OPUS-MT numbers its pieces itself: `pieces` then lists them in the order of
  /// their ids, each followed by a NUL, and must outlive this. Throws PackError.
  explicit Vocabulary(std::string_view model, std::string_view pieces = {});
  ~Vocabulary();

  /// Every id that `encode` gives is under this.
  size_t size() const;

  /// Without an end token. Text that spells a control token, such as "</s>", stays text.
  Tokens encode(std::string_view text) const;
  /// Leaves out control tokens, and writes `unknown` for the unknown one.
  std::string decode(std::span<const Token> tokens, std::string_view unknown = {}) const;
  bool is_unknown(Token token) const { return token == unknown_; }

  /// A piece that starts a word starts with a space. Empty for a token that `decode` leaves out.
  std::string piece(Token token) const;

  /// Whether `text` needs neither the unknown token nor bytes, of which a model has seen too few to copy them.
  bool can_write(std::string_view text) const;
  /// Whether `word` is one piece, as only frequent words are.
  bool knows(std::string_view word) const { return encode(word).size() == 1; }
  /// `word` as the model reads it: accents composed, and full-width letters made plain.
  std::string normalize(std::string_view word) const;

 private:
  std::unique_ptr<sentencepiece::SentencePieceProcessor> processor_;
  std::vector<std::string_view> pieces_;
  std::unordered_map<std::string_view, Token> ids_;
  Token unknown_ = 0;
};

}  // namespace sotto

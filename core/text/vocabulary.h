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
  /// Leaves out control tokens and unknown ones.
  std::string decode(std::span<const Token> tokens) const;

 private:
  std::unique_ptr<sentencepiece::SentencePieceProcessor> processor_;
  std::vector<std::string_view> pieces_;
  std::unordered_map<std::string_view, Token> ids_;
  Token unknown_ = 0;
};

}  // namespace sotto

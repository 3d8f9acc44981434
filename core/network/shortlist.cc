#include "core/network/shortlist.h"

#include <algorithm>
#include <bit>

namespace sotto {

Shortlist::Shortlist(Pack& pack)
    : architecture_(&pack.manifest().architecture),
      offsets_(pack.uint32s("shortlist.offsets")),
      tokens_(pack.uint16s("shortlist.tokens")),
      shared_vocabulary_(!pack.has("decoder.vocabulary") &&
                         architecture_->source_vocabulary == architecture_->target_vocabulary) {
  uint16_t highest = 0;
  for (const uint16_t token : tokens_) highest = std::max(highest, token);
  if (offsets_.size() != architecture_->source_vocabulary + 1 || !std::ranges::is_sorted(offsets_) ||
      offsets_.back() > tokens_.size() || highest >= architecture_->target_vocabulary) {
    pack.fail("the shortlist does not fit the vocabulary");
  }
}

Tokens Shortlist::candidates(std::span<const Token> source) const {
  std::vector<uint64_t> listed(architecture_->target_vocabulary / 64 + 1);
  const auto list = [&](size_t token) { listed[token / 64] |= uint64_t{1} << token % 64; };
  list(architecture_->end_token);
  for (size_t token = 0; token < architecture_->shortlist_first; ++token) list(token);
  for (const Token token : source) {
    if (shared_vocabulary_) list(token);
    for (size_t i = offsets_[token]; i < offsets_[token + 1]; ++i) list(tokens_[i]);
  }

  Tokens tokens;
  for (size_t word = 0; word < listed.size(); ++word) {
    for (uint64_t bits = listed[word]; bits != 0; bits &= bits - 1) {
      tokens.push_back(static_cast<Token>(64 * word + std::countr_zero(bits)));
    }
  }
  return tokens;
}

}  // namespace sotto

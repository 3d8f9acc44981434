// A pack's lexical shortlist: for each source token, the target tokens that it is likely to bring.
#pragma once

#include <span>

#include "core/pack/pack.h"

namespace sotto {

class Shortlist {
 public:
  static bool is_in(const Pack& pack) { return pack.has("shortlist.tokens"); }

  /// Holds views into `pack`. Throws PackError.
  explicit Shortlist(Pack& pack);

  /// The tokens that a translation of `source` may use, in rising order.
  Tokens candidates(std::span<const Token> source) const;

 private:
  const Architecture* architecture_;
  std::span<const uint32_t> offsets_;  ///< Source token t has the tokens from offsets_[t] to offsets_[t + 1].
  std::span<const uint16_t> tokens_;
  bool shared_vocabulary_;  ///< The source's own tokens can be copied.
};

}  // namespace sotto

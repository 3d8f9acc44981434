// The form of address that one sentence's translation must keep to.
#pragma once

#include "core/rerank/exchange.h"
#include "core/text/address.h"

namespace sotto {

class AddressWish {
 public:
  AddressWish(Address wanted, std::string_view source, const Language& from, const Language& to,
              const Exchanges& earlier);

  bool is_informal() const { return wanted_ == Address::kInformal; }
  /// Whether `text`, which may be the start of a translation, has the other form, or mixes the two.
  bool is_broken_by(std::string_view text) const;
  /// Whether `text` takes the reader for a man or a woman, which they have not shown themselves to be.
  bool guesses_gender(std::string_view text) const;
  /// Whether the source speaks to an informal reader and `text` does not. Models that never learned the form avoid it.
  bool lacks_informal(std::string_view text) const;

 private:
  const Language& to_;
  Address wanted_;
  bool speaks_to_reader_;
  bool speaks_of_others_ = false;
  std::vector<const Pattern*> guesses_;
};

}  // namespace sotto

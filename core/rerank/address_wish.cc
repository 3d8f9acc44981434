#include "core/rerank/address_wish.h"

#include <algorithm>

#include "core/text/words.h"

namespace sotto {
namespace {

bool finds(const std::optional<Pattern>& pattern, std::string_view text) { return pattern && pattern->find(text); }

}  // namespace

AddressWish::AddressWish(Address wanted, std::string_view source, const Language& from, const Language& to,
                         const Exchanges& earlier)
    : to_(to),
      wanted_(to.informal ? wanted : Address::kNone),
      speaks_to_reader_(finds(from.second_person, source) || address_in(source, from) != Address::kNone) {
  for (const std::string_view word : split_words(source)) {
    speaks_of_others_ = speaks_of_others_ || from.anaphors.value(fold(word)).value_or("s") != "s";
  }
  for (const auto& [addressed, speaking] : to.reader_genders) {
    const auto shows_it = [&](const Exchange& turn) { return turn.by_reader && speaking.find(turn.target); };
    if (std::ranges::none_of(earlier, shows_it)) guesses_.push_back(&addressed);
  }
}

bool AddressWish::is_broken_by(std::string_view text) const {
  if (wanted_ == Address::kNone) return false;
  if (wanted_ == Address::kFormal) return finds(to_.informal, text);
  return finds(to_.formal, text) || finds(to_.mixed, text) ||
         (speaks_to_reader_ && !speaks_of_others_ && finds(to_.maybe_formal, text));
}

bool AddressWish::guesses_gender(std::string_view text) const {
  return speaks_to_reader_ &&
         std::ranges::any_of(guesses_, [&](const Pattern* form) { return form->find(text).has_value(); });
}

bool AddressWish::lacks_informal(std::string_view text) const {
  return speaks_to_reader_ && wanted_ == Address::kInformal && !finds(to_.informal, text);
}

}  // namespace sotto

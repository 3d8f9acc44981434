// A message, with what is known around it. The engine keeps no history: each call brings its own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text/address.h"

namespace sotto {

inline constexpr size_t kMaxMessageLength = 100'000;  ///< Characters.
/// Earlier turns than these many are never read, so a long conversation costs no more than a short one.
inline constexpr size_t kMaxTurns = 24;

struct Turn {
  std::string language;     ///< Its tag.
  std::string text;         ///< As it was typed.
  std::string translation;  ///< As the other side read it. May be empty.
};

struct Context {
  std::vector<Turn> turns;  ///< Oldest first.
  size_t window = 0;        ///< The most turns that a model is shown. A message's earlier sentences count as turns.
  std::string category;     ///< The product's, as a path with '>' between its levels.
  Address address = Address::kNone;  ///< The one that was asked for, if any.

  /// How a reader of `language` is addressed: as was asked for, else as they last addressed the writer, else as they
  /// were last addressed, else formally.
  Address address_for(const Language& language) const;
};

struct Message {
  std::string text;
  Context context = {};
};

/// Throws LimitError if `text` is too long, or not UTF-8.
void check_text(std::string_view text);
/// Checks its context too.
void check_message(const Message& message);

}  // namespace sotto

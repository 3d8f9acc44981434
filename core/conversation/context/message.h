// A message, with what is known around it. The engine keeps no history: each call brings its own.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/address.h"

namespace sotto {

inline constexpr size_t kMaxMessageLength = 100'000;  ///< Characters.
/// Earlier turns than these many are read only for their corrections, so a long conversation costs no more than a short
/// one.
inline constexpr size_t kMaxTurns = 24;

inline constexpr size_t kMaxCandidates = 100;

struct Turn {
  std::string language;     ///< Its tag.
  std::string text;         ///< As it was typed.
  std::string translation;  ///< As the other side read it. May be empty.
  bool corrected = false;   ///< A person approved that translation.
};

struct WantedAddress {
  Address form = Address::kNone;
  bool is_default = true;  ///< Neither the settings nor the reader asked for it.
};

struct Context {
  std::vector<Turn> turns;  ///< Oldest first.
  size_t window = 0;        ///< The most turns that a model is shown. A message's earlier sentences count as turns.
  std::string product;      ///< Its name.
  std::string category;     ///< The product's, as a path with '>' between its levels.
  std::string description;  ///< The product's.
  Address address = Address::kNone;  ///< The one that was asked for, if any.

  size_t turn_limit() const { return std::min(window, kMaxTurns); }
  /// The last of `turns`, as far as the window reaches.
  std::span<const Turn> recent_turns() const { return std::span(turns).last(std::min(turns.size(), turn_limit())); }

  /// How a reader of `language` is addressed: as was asked for, else as they last addressed the writer, else as they
  /// were last addressed, else formally.
  WantedAddress address_for(const Language& language) const;
  /// The last first, since it says most.
  std::vector<std::string_view> category_levels() const;
};

struct Message {
  std::string text;
  Context context = {};
  /// If there are any, the translation is the best of these, and the text is not split into sentences.
  std::vector<std::string> candidates = {};
};

/// As much of a turn or a product's text as is ever read.
std::string_view start_of(std::string_view text);

/// Throws LimitError if `text` is too long, or not UTF-8.
void check_text(std::string_view text);
/// Checks its context too.
void check_message(const Message& message);

}  // namespace sotto

// A text whose protected spans have been taken out. One marker character holds the place of each, so whatever works
// on the text afterwards cannot cut or change a span. The markers are noncharacters, and a user's own is a span.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/pattern.h"

namespace sotto {

struct Span {
  /// How the span behaves in a sentence. Its marker is U+FDD0 plus this, and patterns name them: see `with_markers`.
  enum Kind : uint8_t {
    kThing,    ///< Reads as a name: a link, a code, a measure, a word that the model cannot write.
    kNumber,   ///< Reads as a count or a day.
    kAmount,   ///< A number with its currency.
    kTime,     ///< A time of day.
    kTerm,     ///< Has a required translation, which the model may inflect.
    kEmoji,    ///< Belongs to a sentence only where the grammar needs it.
    kOpen,     ///< Markup before some words.
    kClose,    ///< Markup after some words.
    kDivider,  ///< An arrow or a bar between phrases.
  };

  Kind kind = kThing;
  std::string source;      ///< As it was typed.
  std::string target;      ///< As the reader gets it.
  bool inflected = false;  ///< A term that was typed with an ending.
  size_t at = 0;           ///< Where its marker is, in bytes.
  size_t pair = 0;         ///< Is the same for an opening and its closing, and for no other. 0 for all else.

  /// One that reaches the reader as it was typed.
  static Span kept(Kind kind, std::string_view text) { return {kind, std::string(text), std::string(text)}; }
  bool is_markup() const { return kind == kOpen || kind == kClose; }
};

/// Whether `span`, of a translation, is what became of `original`. A number is the same in either language's format.
bool is_translation_of(const Span& span, const Span& original);

inline constexpr size_t kMarkerBytes = 3;
inline constexpr size_t kNowhere = std::string_view::npos;

/// Turns "{thing}", "{number}" and so on in a pattern into the markers, and "{markers}" into a range of all of them.
std::string with_markers(std::string_view pattern);

/// Finds any marker.
const Pattern& any_marker();

struct Masked {
  std::string text;
  std::vector<Span> spans;  ///< In order.

  void append(Span span);
  /// Of one of its spans, and so of that span's marker.
  void change_kind(Span& span, Span::Kind kind);
  /// `part` is a view into `text`.
  Masked slice(std::string_view part) const;
  /// The text with one side of each span in its place.
  std::string with(std::string Span::* side) const;
};

}  // namespace sotto

#include "core/text/masked.h"

#include <algorithm>

#include "core/text/words.h"

namespace sotto {
namespace {

std::string marker(size_t kind) { return {'\xEF', '\xB7', static_cast<char>(0x90 + kind)}; }

}  // namespace

bool is_translation_of(const Span& span, const Span& original) {
  const std::string digits = digits_of(span.source);
  return span.source == original.target || span.target == original.source ||
         (span.kind == original.kind && !digits.empty() && digits == digits_of(original.target));
}

std::string with_markers(std::string_view pattern) {
  constexpr std::string_view kNames[] = {"{thing}", "{number}", "{amount}", "{time}",   "{term}",
                                         "{emoji}", "{open}",   "{close}",  "{divider}"};
  std::string result(pattern);
  for (size_t kind = 0; kind < std::size(kNames); ++kind) result = replaced(result, kNames[kind], marker(kind));
  return replaced(result, "{markers}", marker(0) + '-' + marker(std::size(kNames) - 1));
}

const Pattern& any_marker() {
  static const Pattern pattern(with_markers("[{markers}]"));
  return pattern;
}

void Masked::append(Span span) {
  span.at = text.size();
  text += marker(span.kind);
  spans.push_back(std::move(span));
}

void Masked::change_kind(Span& span, Span::Kind kind) { text.replace(span.at, kMarkerBytes, marker(span.kind = kind)); }

Masked Masked::slice(std::string_view part) const {
  const size_t begin = part.data() - text.data();
  Masked result{std::string(part),
                {std::ranges::lower_bound(spans, begin, {}, &Span::at),
                 std::ranges::lower_bound(spans, begin + part.size(), {}, &Span::at)}};
  for (Span& span : result.spans) span.at -= begin;
  return result;
}

std::string Masked::with(std::string Span::* side) const {
  std::string result;
  size_t done = 0;
  for (const Span& span : spans) {
    result.append(text, done, span.at - done) += span.*side;
    done = span.at + kMarkerBytes;
  }
  return result.append(text, done);
}

}  // namespace sotto

#include "core/text/pattern.h"

#include <fmt/format.h>
#include <pcre2.h>

#include <array>
#include <stdexcept>

#include "core/errors.h"

namespace sotto {
namespace {

PCRE2_SPTR units(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()); }

std::string describe(int error) {
  std::array<PCRE2_UCHAR, 128> message{};
  pcre2_get_error_message(error, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

pcre2_code* compile(std::string_view source) {
  int error = 0;
  size_t offset = 0;
  pcre2_code* code =
      pcre2_compile(units(source), source.size(), PCRE2_UTF | PCRE2_UCP | PCRE2_EXTENDED, &error, &offset, nullptr);
  if (!code) throw std::logic_error(fmt::format("{} at byte {} of the pattern {}", describe(error), offset, source));
  return code;
}

}  // namespace

Pattern::Pattern(std::string_view source)
    : code_(compile(source), pcre2_code_free),
      match_(pcre2_match_data_create_from_pattern(code_.get(), nullptr), pcre2_match_data_free) {}

std::optional<Pattern::Match> Pattern::find(std::string_view text, size_t from) const {
  const int status = pcre2_match(code_.get(), units(text), text.size(), from, from > 0 ? PCRE2_NO_UTF_CHECK : 0,
                                 match_.get(), nullptr);
  if (status == PCRE2_ERROR_NOMATCH) return std::nullopt;
  if (status < 0) throw LimitError("the text cannot be read: " + describe(status));
  return Match(text, pcre2_get_ovector_pointer(match_.get()));
}

}  // namespace sotto

#include "core/text/pattern.h"

#include <fmt/format.h>
#include <pcre2.h>

#include <algorithm>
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

/// PCRE2 keeps its backtracking memory here, so all patterns share one.
pcre2_match_data* scratch() {
  static const thread_local std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(
      pcre2_match_data_create(Pattern::kMaxGroups, nullptr), pcre2_match_data_free);
  return data.get();
}

int checked(int status) {
  if (status < PCRE2_ERROR_NOMATCH) throw LimitError("the text cannot be read: " + describe(status));
  return status;
}

}  // namespace

void require_utf8(std::string_view text) {
  static const std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> nothing(compile(""), pcre2_code_free);
  checked(pcre2_match(nothing.get(), units(text), text.size(), 0, 0, scratch(), nullptr));
}

Pattern::Pattern(std::string_view source) : code_(compile(source), pcre2_code_free) {}

std::optional<Pattern::Match> Pattern::match(std::string_view text, size_t from, uint32_t options) const {
  const int groups = checked(
      pcre2_match(code_.get(), units(text), text.size(), from, options | PCRE2_NO_UTF_CHECK, scratch(), nullptr));
  if (groups == PCRE2_ERROR_NOMATCH) return std::nullopt;
  Match match;
  match.text_ = text;
  std::copy_n(pcre2_get_ovector_pointer(scratch()), 2 * groups, match.offsets_.begin());
  return match;
}

std::optional<Pattern::Match> Pattern::find(std::string_view text, size_t from) const { return match(text, from, 0); }

std::optional<Pattern::Match> Pattern::at(std::string_view text, size_t place) const {
  return match(text, place, PCRE2_ANCHORED);
}

size_t Pattern::count(std::string_view text) const {
  size_t count = 0;
  for (auto match = find(text); match; match = find(text, match->end())) ++count;
  return count;
}

std::string Pattern::replace(std::string_view text, const std::function<std::string(const Match&)>& replacement) const {
  std::string result;
  size_t done = 0;
  for (auto match = find(text); match; match = find(text, done)) {
    result.append(text, done, match->begin() - done) += replacement(*match);
    done = match->end();
  }
  return result.append(text, done);
}

std::string Pattern::substitute(std::string_view text, std::string_view replacement) const {
  constexpr uint32_t kOptions =
      PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_EXTENDED | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH | PCRE2_NO_UTF_CHECK;
  std::string result;
  size_t size = text.size() + 1;
  int status = PCRE2_ERROR_NOMEMORY;
  while (status == PCRE2_ERROR_NOMEMORY) {
    result.resize(size);
    status =
        pcre2_substitute(code_.get(), units(text), text.size(), 0, kOptions, scratch(), nullptr, units(replacement),
                         replacement.size(), reinterpret_cast<PCRE2_UCHAR*>(result.data()), &size);
  }
  checked(status);
  result.resize(size);
  return result;
}

}  // namespace sotto

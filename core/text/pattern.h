// Regular expressions on UTF-8 with Unicode's categories: PCRE2, which is also the engine's only source of
// Unicode data. Patterns are ours, never a user's, and are written so that they cannot backtrack far.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct pcre2_real_code_8;

namespace sotto {

/// Throws LimitError if `text` is not UTF-8. A pattern must be given no text that would fail this.
void require_utf8(std::string_view text);

class Pattern {
 public:
  static constexpr size_t kMaxGroups = 8;  ///< With group 0, the whole match.

  class Match {
   public:
    size_t begin(size_t group = 0) const { return offsets_[2 * group]; }
    size_t end(size_t group = 0) const { return offsets_[2 * group + 1]; }
    /// Empty if the group took no part.
    std::string_view operator[](size_t group) const {
      return begin(group) == end(group) ? std::string_view() : text_.substr(begin(group), end(group) - begin(group));
    }

   private:
    friend Pattern;
    std::string_view text_;
    std::array<size_t, 2 * kMaxGroups> offsets_{};
  };

  /// White space in `source` is ignored outside classes.
  explicit Pattern(std::string_view source);

  /// The first match at or after `from`.
  std::optional<Match> find(std::string_view text, size_t from = 0) const;
  /// The match that starts at `place`. It may look behind that.
  std::optional<Match> at(std::string_view text, size_t place = 0) const;
  size_t count(std::string_view text) const;

  /// Replaces every match. No match may be empty.
  std::string replace(std::string_view text, const std::function<std::string(const Match&)>& replacement) const;
  /// Replaces every match, in the extended syntax of `pcre2_substitute`, where "\\U$0" gives upper case.
  std::string substitute(std::string_view text, std::string_view replacement) const;

 private:
  std::optional<Match> match(std::string_view text, size_t from, uint32_t options) const;

  std::unique_ptr<pcre2_real_code_8, void (*)(pcre2_real_code_8*)> code_;
};

}  // namespace sotto

// Regular expressions on UTF-8 with Unicode's categories: PCRE2, which is also the engine's only source of
// Unicode data. Patterns are ours, never a user's, and are written so that they cannot backtrack far.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

struct pcre2_real_code_8;
struct pcre2_real_match_data_8;

namespace sotto {

class Pattern {
 public:
  /// A view of the last search with a pattern, so it is valid until the next one.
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
    Match(std::string_view text, const size_t* offsets) : text_(text), offsets_(offsets) {}
    std::string_view text_;
    const size_t* offsets_;
  };

  /// White space in `source` is ignored outside classes.
  explicit Pattern(std::string_view source);

  /// The first match at or after `from`. A search from 0 checks that `text` is UTF-8, and later ones rely on that.
  std::optional<Match> find(std::string_view text, size_t from = 0) const;

 private:
  std::unique_ptr<pcre2_real_code_8, void (*)(pcre2_real_code_8*)> code_;
  std::unique_ptr<pcre2_real_match_data_8, void (*)(pcre2_real_match_data_8*)> match_;
};

}  // namespace sotto

// BCP 47 language tags, as far as choosing a model needs them.
#pragma once

#include <string>
#include <string_view>

namespace sotto {

/// All parts are in lower case, and empty when the tag does not say.
struct LanguageTag {
  std::string language;
  std::string script;
  std::string region;

  /// Takes any letter case, and '_' for '-'.
  static LanguageTag parse(std::string_view tag);

  /// Whether a reader of one can read the other: the same language, and no conflict of scripts.
  bool matches(const LanguageTag& other) const {
    return language == other.language && (script == other.script || script.empty() || other.script.empty());
  }

  /// How well this serves a tag that it matches. The very region is best, and another is worse than none.
  int closeness(const LanguageTag& wanted) const {
    return (region == wanted.region ? 2 : region.empty()) + (script == wanted.script);
  }
};

}  // namespace sotto

#include "core/text/language_tag.h"

#include <algorithm>
#include <cctype>
#include <ranges>
#include <utility>

namespace sotto {
namespace {

/// Codes that browsers still send, and the ones that models use for them.
constexpr std::pair<std::string_view, std::string_view> kAliases[] = {
    {"no", "nb"}, {"iw", "he"}, {"in", "id"}, {"fil", "tl"}};

}  // namespace

LanguageTag LanguageTag::parse(std::string_view tag) {
  std::string lower(tag);
  for (char& c : lower) c = c == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));

  LanguageTag result;
  for (const auto range : std::views::split(lower, '-')) {
    const std::string_view part(range.begin(), range.end());
    if (result.language.empty()) {
      result.language = part;
    } else if (part.size() == 4 && result.script.empty() && result.region.empty()) {
      result.script = part;
    } else if ((part.size() == 2 || part.size() == 3) && result.region.empty()) {
      result.region = part;
    } else {
      break;
    }
  }
  for (const auto& [alias, code] : kAliases) {
    if (result.language == alias) result.language = code;
  }
  if (result.language == "zh" && result.script.empty()) {
    result.script = result.region == "tw" || result.region == "hk" || result.region == "mo" ? "hant" : "hans";
  }
  return result;
}

}  // namespace sotto

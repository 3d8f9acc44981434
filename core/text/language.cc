#include "core/text/language.h"

#include <map>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/text/language_tag.h"

namespace sotto {
namespace {

/// The code and the text of each file in languages/, listed by the build.
constexpr std::pair<std::string_view, std::string_view> kFiles[] = {
#include "languages.inc"
};

std::unordered_set<std::string> words(const nlohmann::json& file, const char* key) {
  std::unordered_set<std::string> result;
  const std::string list = file.value(key, "");
  for (const auto word : std::views::split(list, ' ')) result.emplace(word.begin(), word.end());
  return result;
}

Language read(std::string_view text) {
  const auto file = nlohmann::json::parse(text);
  return {.abbreviations = words(file, "abbreviations"),
          .before_numbers = words(file, "before_numbers"),
          .ordinal_stop = file.value("ordinal_stop", false),
          .spaces = file.value("spaces", true)};
}

}  // namespace

const Language& Language::of(std::string_view tag) {
  static const Language defaults;
  static std::map<std::string_view, Language> loaded;
  const std::string language = LanguageTag::parse(tag).language;
  for (const auto& [code, text] : kFiles) {
    if (code != language) continue;
    if (!loaded.contains(code)) loaded.emplace(code, read(text));
    return loaded.at(code);
  }
  return defaults;
}

}  // namespace sotto

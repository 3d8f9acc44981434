#include "core/text/language.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/text/language_tag.h"

namespace sotto {
namespace {

/// The code and the text of each file in languages/, listed by the build.
constexpr std::pair<std::string_view, std::string_view> kFiles[] = {
#include "languages.inc"
};

std::vector<std::string> entries(std::string_view list) {
  std::vector<std::string> result;
  for (const auto entry : std::views::split(list, ' ')) result.emplace_back(entry.begin(), entry.end());
  return result;
}

Language read(std::string_view json) {
  const auto file = nlohmann::json::parse(json);
  const auto text = [&](const char* key) { return file.value(key, ""); };
  const auto pattern = [&](const char* key) {
    return file.contains(key) ? std::optional(Pattern(text(key))) : std::nullopt;
  };
  Language language{.latin = file.value("latin", true),
                    .spaces = file.value("spaces", true),
                    .ordinal_stop = file.value("ordinal_stop", false),
                    .twelve_hours = file.value("twelve_hours", false),
                    .double_negation = file.value("double_negation", false),
                    .capital_nouns = file.value("capital_nouns", false),
                    .decimal = text("decimal"),
                    .group = text("group"),
                    .abbreviations = WordList(text("abbreviations")),
                    .before_numbers = WordList(text("before_numbers")),
                    .common = WordList(text("common")),
                    .capitalised = WordList(text("capitalised")),
                    .leads = WordList(text("leads")),
                    .openers = WordList(text("openers")),
                    .question_words = WordList(text("question_words")),
                    .negations = WordList(text("negations")),
                    .numerals = WordList(text("numerals")),
                    .ordinal_endings = WordList(text("ordinal_endings")),
                    .code_words = WordList(text("code_words")),
                    .letters = entries(text("letters")),
                    .months = entries(text("months")),
                    .endings = entries(text("endings")),
                    .informal = pattern("informal"),
                    .formal = pattern("formal"),
                    .maybe_formal = pattern("maybe_formal"),
                    .mixed = pattern("mixed"),
                    .second_person = pattern("second_person"),
                    .informal_words = WordList(text("informal_words")),
                    .informal_subject = text("informal_subject"),
                    .informal_lead = text("informal_lead"),
                    .anaphors = WordList(text("anaphors")),
                    .expletives = pattern("expletives"),
                    .determiners = WordList(text("determiners")),
                    .prepositions = WordList(text("prepositions")),
                    .noun_genders = WordList(text("noun_genders")),
                    .vague_nouns = WordList(text("vague_nouns"))};
  for (const auto& gender : file.value("reader_genders", nlohmann::json::array())) {
    language.reader_genders.emplace_back(gender.value("addressed", ""), gender.value("speaking", ""));
  }
  const nlohmann::json pronouns = file.value("pronouns", nlohmann::json::object());
  for (const auto& [genders, source] : pronouns.items()) {
    language.pronouns.emplace_back(genders, source.get<std::string>());
  }
  return language;
}

}  // namespace

WordList::WordList(std::string_view list) {
  for (const std::string& entry : entries(list)) {
    std::string word = entry.substr(0, entry.find('='));
    std::string value = entry.substr(std::min(word.size() + 1, entry.size()));
    if (word.find('*') == std::string::npos) {
      words_.emplace(std::move(word), std::move(value));
    } else {
      const auto shorter =
          std::ranges::find_if(wildcards_, [&](auto& other) { return other.first.size() < word.size(); });
      wildcards_.emplace(shorter, std::move(word), std::move(value));
    }
  }
}

std::optional<std::string_view> WordList::value(std::string_view word) const {
  if (const auto found = words_.find(word); found != words_.end()) return found->second;
  for (const auto& [wildcard, value] : wildcards_) {
    const std::string_view shape = wildcard;
    if (shape[0] == '*' ? word.ends_with(shape.substr(1)) : word.starts_with(shape.substr(0, shape.size() - 1))) {
      return value;
    }
  }
  return std::nullopt;
}

std::optional<size_t> Language::month(std::string_view word) const {
  for (size_t i = 0; word.size() >= 3 && i < months.size(); ++i) {
    // Only the first letter of a name may be a capital, and it is ASCII.
    if ((months[i][0] | 0x20) != word[0] || !std::string_view(months[i]).substr(1).starts_with(word.substr(1)))
      continue;
    if (word.size() == months[i].size() || word.size() == 3 || word == "sept") return i;
  }
  return std::nullopt;
}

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

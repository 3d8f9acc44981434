#include "core/text/terms.h"

#include "core/text/pattern.h"
#include "core/text/words.h"

namespace sotto {
namespace {

/// What is compared as a whole, in group 1: a word, a sign, or one character of a script without spaces.
std::optional<Pattern::Match> unit_at(std::string_view text, size_t place) {
  static const Pattern unit(R"(
      [-\h]{0,3}+ ( (?: (?! [\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}] ) [\p{L}\p{M}\p{N}_] )++ | \S ))");
  return unit.at(text, place);
}

std::string without_umlauts(std::string_view word) {
  static const Pattern umlaut(R"((ä) | (ö) | ü)");
  return umlaut.substitute(word, "${1:+a:${2:+o:u}}");
}

/// What `word` would be an inflected form of.
std::vector<std::string> stems_of(const std::string& word, const Language& language) {
  std::vector<std::string> stems;
  for (const std::string_view entry : language.endings) {
    const std::string_view ending = entry.substr(0, entry.find('='));
    if (word.size() < ending.size() + 3 || !word.ends_with(ending)) continue;
    stems.push_back(
        word.substr(0, word.size() - ending.size()).append(entry.substr(std::min(ending.size() + 1, entry.size()))));
    if (!is_ascii(word)) stems.push_back(without_umlauts(stems.back()));
  }
  return stems;
}

}  // namespace

void Terms::add(std::string_view term, std::string_view translation) {
  std::string key;
  Entry* entry = nullptr;
  for (auto unit = unit_at(term, 0); unit; unit = unit_at(term, unit->end())) {
    entry = &entries_[(key += fold((*unit)[1])) += ' '];
  }
  if (entry && entry->translation.empty()) *entry = {std::string(translation), term == translation};
}

std::optional<Span> Terms::at(std::string_view text, size_t place, const Language& language,
                              const Vocabulary* vocabulary) const {
  if (entries_.empty()) return std::nullopt;
  std::optional<Span> longest;
  const auto consider = [&](const std::string& key, size_t end, bool inflected) {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return false;
    const auto& [translation, is_name] = found->second;
    const std::string typed(text.substr(place, end - place));
    const bool is_plain_word =
        is_name && vocabulary && !typed.starts_with(translation) && vocabulary->knows(fold(typed));
    if (translation.empty() || is_plain_word || (is_name && inflected && !typed.starts_with(translation))) return true;
    longest = is_name ? Span{Span::kThing, typed, typed} : Span{Span::kTerm, typed, translation, inflected};
    return true;
  };

  std::string key;
  auto unit = unit_at(text, place);
  if (!unit || unit->begin(1) != place) return std::nullopt;
  for (; unit; unit = unit_at(text, unit->end())) {
    const std::string word = fold(vocabulary && !is_ascii((*unit)[1]) ? vocabulary->normalize((*unit)[1]) : (*unit)[1]);
    for (const std::string& stem : stems_of(word, language)) consider(key + stem + ' ', unit->end(), true);
    key += word + ' ';
    if (!consider(key, unit->end(), false)) break;
  }
  return longest;
}

bool has_term(std::string_view text, std::string_view term) {
  // Inflection may replace a final vowel ("policies") or put an umlaut on another ("Rucksäcke").
  static const Pattern final_vowel(R"((?<= \p{L}{4} ) [aeiouy] $)");
  const auto plain = [](std::string_view words) { return without_umlauts(fold(words)); };
  const std::string searched = plain(text);
  size_t at = 0;
  for (auto unit = unit_at(term, 0); unit && at != std::string::npos; unit = unit_at(term, unit->end())) {
    at = searched.find(final_vowel.substitute(plain((*unit)[1]), ""), at);
  }
  return at != std::string::npos;
}

}  // namespace sotto

#include "core/rerank/pronoun_wish.h"

#include <algorithm>
#include <ranges>

#include "core/text/words.h"

namespace sotto {
namespace {

/// A noun further back than these many turns is rarely what a pronoun means.
constexpr size_t kTurnsBack = 6;
constexpr size_t kMostAdjectives = 2;
constexpr std::string_view kSingular = "mfn";
constexpr std::string_view kPlural = "MF";

std::string shared(std::string_view genders, std::string_view others) {
  std::string both;
  std::ranges::copy_if(genders, std::back_inserter(both), [&](char g) { return others.find(g) != others.npos; });
  return both;
}

/// kSingular or kPlural for a pronoun that points out of `source`. Empty if it has none.
std::string_view number_of_pronoun(std::string_view source, const Language& language) {
  const std::string text = language.expletives ? language.expletives->substitute(source, "") : std::string(source);
  for (const std::string_view typed : split_words(text)) {
    const std::string word = fold(typed);
    const std::string_view kind = language.anaphors.value(word).value_or("");
    if (kind == "s" || kind == "p") return kind == "s" ? kSingular : kPlural;
    // A noun in the sentence itself is nearer, and the model sees that one.
    if (language.determiners.contains(word)) break;
  }
  return {};
}

struct Noun {
  std::string genders;
  bool follows_preposition;
};

/// The noun that the determiner `words[0]` belongs to, or nothing.
std::string head_of(std::span<const std::string_view> words, const Language& language) {
  for (size_t i = 1; language.capital_nouns && i < std::min(words.size(), kMostAdjectives + 2); ++i) {
    std::string word = fold(words[i]);
    if (language.common.contains(word)) break;
    if (word != words[i]) return word;
  }
  std::string next = words.size() > 1 ? fold(words[1]) : "";
  return language.common.contains(next) || language.determiners.contains(next) ? "" : next;
}

std::vector<Noun> nouns_in(std::string_view text, const Language& language) {
  std::vector<std::string_view> words;
  for (const std::string_view word : split_words(text)) {
    const std::string_view rest = without_elision(word);
    if (rest.size() < word.size()) words.push_back(word.substr(0, word.size() - rest.size()));
    words.push_back(rest);
  }
  std::vector<Noun> nouns;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string word = fold(words[i]);
    const bool is_governed = i > 0 && language.prepositions.contains(fold(words[i - 1]));
    std::optional<std::string_view> genders = language.determiners.value(word);
    if (!genders) continue;
    // "der=m/f": a preposition changes what the determiner says.
    const size_t slash = genders->find('/');
    if (slash != std::string_view::npos) genders = is_governed ? genders->substr(slash + 1) : genders->substr(0, slash);

    const std::string noun = head_of(std::span(words).subspan(i), language);
    if (noun.empty() || language.vague_nouns.contains(noun)) continue;
    const std::string by_ending = shared(*genders, language.noun_genders.value(noun).value_or(""));
    nouns.push_back(
        {by_ending.empty() ? std::string(*genders) : by_ending, is_governed || language.prepositions.contains(word)});
  }
  return nouns;
}

}  // namespace

PronounWish::PronounWish(std::string_view source, const Language& from, const Language& to, const Exchanges& earlier)
    : to_(to) {
  const std::string_view number = to.pronouns.empty() ? "" : number_of_pronoun(source, from);
  if (number.empty()) return;
  for (const Exchange& turn : earlier | std::views::take(kTurnsBack)) {
    const std::vector<Noun> nouns = nouns_in(turn.target, to);
    // A subject or an object is meant sooner than a noun after a preposition.
    for (const bool is_governed : {false, true}) {
      for (const Noun& noun : nouns) {
        if (noun.follows_preposition == is_governed && genders_.empty()) genders_ = shared(noun.genders, number);
      }
    }
    // "Trousers" and "glasses" are one thing in many languages.
    if (genders_.empty() && !nouns.empty() && number == kPlural) genders_ = nouns[0].genders + std::string(kPlural);
    if (!genders_.empty()) return;
  }
}

bool PronounWish::has_pronoun(std::string_view text, bool agreeing) const {
  return !genders_.empty() && std::ranges::any_of(to_.pronouns, [&](const auto& pronoun) {
    return shared(pronoun.first, genders_).empty() != agreeing && pronoun.second.find(text);
  });
}

float PronounWish::feature(std::string_view text) const {
  return static_cast<float>(has_pronoun(text, true)) - static_cast<float>(has_pronoun(text, false));
}

}  // namespace sotto

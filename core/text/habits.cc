#include "core/text/habits.h"

#include <algorithm>

#include "core/text/pattern.h"
#include "core/text/words.h"

namespace sotto {
namespace {

/// A vocabulary spells the usual form of a word in the fewest pieces. On a tie the earlier form wins.
std::string most_usual(std::initializer_list<std::string> forms, const Vocabulary& vocabulary) {
  return std::ranges::min(forms, {}, [&](const std::string& form) { return vocabulary.encode(form).size(); });
}

std::string unstretched(const std::string& word, const Language& language, const Vocabulary& vocabulary) {
  const Pattern& stretch = any_stretch();
  static const Pattern inner_triple(R"(\p{L}{2} ([flmnprt]) \1{2} (?! \1 ) \p{L}{3})");  // "Schifffahrt"
  if (!stretch.find(word) || inner_triple.find(word)) return word;
  std::string single = stretch.substitute(word, "$1");
  if (language.common.contains(fold(single))) return single;
  return most_usual({stretch.substitute(word, "$1$1"), single}, vocabulary);
}

std::string with_plain_signs(std::string_view text) {
  static const Pattern sign(R"(([‘’´]) | ([“”„«»]) | (?<= \S ) ([?!]) [?!]++ | [¿¡])");
  return sign.substitute(text, R"(${1:+'}${2:+"}${3:+$3})");
}

}  // namespace

Habits::Habits(std::string_view sentence, const Side& side, bool recased) {
  const auto& [language, vocabulary] = side;
  static const Pattern marks(R"([?!]{2,}+ (*SKIP) $)");
  static const Pattern among_capitals(R"((?<= \p{Lu}{2} \h ) \p{Lu}++ \b | \p{Lu}{2,}+ \h \p{Lu}{2})");
  if (const auto match = marks.find(sentence)) final_marks_ = (*match)[0];
  const std::string text = with_plain_signs(sentence);

  const std::vector<std::string_view> words = split_words(text);
  const bool lacks_capitals = !has_upper(text);
  // Alone, "OK" and "USB" are not shouted.
  shouted_ = !lacks_capitals && !has_lower(text) &&
             (words.size() > 1 || count_characters(words[0]) > 3 || language.common.contains(fold(words[0])));

  plain_ = any_word().replace(text, [&](const Pattern::Match& match) {
    std::string typed = unstretched(std::string(match[0]), language, vocabulary);
    const std::string folded = fold(typed);
    const bool is_common = language.common.contains(folded) || language.negations.contains(folded);
    const bool is_stressed = typed.size() > 2 && typed[1] < 'a' && typed != folded && !has_lower(typed) &&
                             (is_common || among_capitals.at(text, match.begin()));
    if ((lacks_capitals && recased) || shouted_ || is_stressed) {
      typed = is_common ? folded : most_usual({folded, capitalise(folded)}, vocabulary);
      if (language.capitalised.contains(folded)) typed = capitalise(folded);
    }
    const bool is_capital = recased && match.begin() == 0 && typed == folded;
    return is_capital && vocabulary.can_write(capitalise(typed)) ? capitalise(typed) : typed;
  });
}

std::string Habits::restore(std::string translation) const {
  static const Pattern end(R"([\h.?!？！。]*+ (*SKIP) $)");
  if (shouted_) translation = to_upper(translation);
  if (final_marks_.empty()) return translation;
  return translation.erase(end.find(translation).value().begin()) += final_marks_;
}

}  // namespace sotto

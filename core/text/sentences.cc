#include "core/text/sentences.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "core/text/pattern.h"

namespace sotto {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool has_letter(std::string_view text) {
  static const Pattern letter(R"(\p{L})");
  return letter.find(text).has_value();
}

/// Whether a full stop between `before` and `after` belongs to the word that it follows.
bool stop_is_part_of_word(std::string_view before, std::string_view after, const Language& language) {
  // Initials and dotted forms ("z. B.", "e.g.") have the same shape in every language.
  static const Pattern initials(R"(^ (?: \p{L}{1,2} \. )* \p{L} $)");
  std::string word(before.substr(before.find_last_of(" \t(\"/-") + 1));
  if (word.empty() || word.size() > 24) return false;
  if (std::ranges::all_of(word, is_digit)) return language.ordinal_stop && word.size() <= 2;
  if (initials.find(word)) return word != "I";
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return language.abbreviations.contains(word) || (is_digit(after.front()) && language.before_numbers.contains(word));
}

void split_line(std::string_view line, const Language& language, std::vector<std::string_view>& sentences) {
  static const Pattern gap(R"(
      (?: ([.!?…؟।]++) (*SKIP) (?: \h? » (?=\h) | ["'”“’)\]*] )*+ (?=\h) | [。！？]++ [」』”）]*+ )
      (\h*+) (?= (\p{Ll})? ) (?=.))");
  size_t start = 0;
  for (auto match = gap.find(line); match; match = gap.find(line, match->end())) {
    const std::string_view marks = (*match)[1];
    const bool lower_case_follows = !(*match)[3].empty();
    const bool trails_off = marks.ends_with("..") || marks.ends_with("…");
    const bool in_quotes = !marks.empty() && match->end(1) != match->begin(2);
    if (lower_case_follows && (trails_off || in_quotes)) continue;
    if (marks == "." && !in_quotes &&
        stop_is_part_of_word(line.substr(start, match->begin() - start), line.substr(match->end()), language)) {
      continue;
    }
    sentences.push_back(line.substr(start, match->begin(2) - start));
    start = match->end();
  }
  sentences.push_back(line.substr(start));
}

}  // namespace

std::vector<std::string_view> split_sentences(std::string_view text, const Language& language) {
  // A line without its list marker and the white space around it.
  static const Pattern content(R"(
      (?: (?: [-*+•–>] | \#{1,6} | [0-9]{1,2} \) | [0-9]{1,2} \. (?= \h+ \S++ \h ) ) \h++ )*+
      ( [^\s\p{Cc}] (?: \V* [^\s\p{Cc}] )? ))");
  std::vector<std::string_view> sentences;
  for (auto line = content.find(text); line; line = content.find(text, line->end())) {
    split_line((*line)[1], language, sentences);
  }
  std::erase_if(sentences, [](std::string_view sentence) { return !has_letter(sentence); });
  return sentences;
}

void split_long(std::string_view sentence, const std::function<bool(std::string_view)>& take) {
  // From best to worst. The group is dropped.
  static const Pattern cuts[] = {Pattern(R"((?: [,;:–—] (?=\h) | [，；、] ) (\h*+) (?=.))"),
                                 Pattern(R"(\H (\h++) (?=.))"), Pattern(R"(. () (?=.))")};
  if (take(sentence)) return;
  const size_t middle = sentence.size() / 2;
  const auto distance = [&](size_t at) { return std::max(at, middle) - std::min(at, middle); };
  for (const Pattern& cut : cuts) {
    size_t begin = 0;
    size_t end = 0;
    for (auto match = cut.find(sentence); match && end < middle; match = cut.find(sentence, match->end())) {
      if (distance(match->begin(1)) < distance(begin)) std::tie(begin, end) = std::pair(match->begin(1), match->end(1));
    }
    if (begin == 0 || distance(begin) > middle * 2 / 3) continue;
    split_long(sentence.substr(0, begin), take);
    return split_long(sentence.substr(end), take);
  }
}

}  // namespace sotto

#include "core/text/sentences.h"

#include <algorithm>
#include <span>
#include <string>

#include "core/text/markup.h"
#include "core/text/masked.h"
#include "core/text/pattern.h"
#include "core/text/words.h"

namespace sotto {
namespace {

/// A sentence without marks is cut only where this many words lie on each side.
constexpr size_t kLeastClauseWords = 3;

/// Whether a full stop between `before` and `after` belongs to the word that it follows.
bool stop_is_part_of_word(std::string_view before, std::string_view after, const Language& language) {
  // Initials and dotted forms ("z. B.", "e.g.") have the same shape in every language.
  static const Pattern initials(R"((?: \p{L}{1,2} \. )* \p{L} $)");
  static const Pattern number(with_markers("[0-9{thing}{number}{amount}]"));
  const std::string_view word = before.substr(before.find_last_of(" \t(\"/-") + 1);
  if (word.empty() || word.size() > 24) return false;
  if (std::ranges::all_of(word, is_digit)) return language.ordinal_stop && word.size() <= 2;
  if (initials.at(word)) return word != "I";
  return language.abbreviations.contains(fold(word)) ||
         (number.at(after) && language.before_numbers.contains(fold(word)));
}

bool ends_with_lead(std::string_view text, const Language& language) {
  text.remove_suffix(text.size() - (text.find_last_not_of(' ') + 1));
  return language.leads.contains(fold(text.substr(text.rfind(' ') + 1)));
}

class Splitter {
 public:
  explicit Splitter(const Language& language) : language_(language) {}

  void split_at_marks(std::string_view line) {
    static const Pattern gap(with_markers(R"(
        (?: ([.!?…؟।]++ | : (?= {close} ) ) (*SKIP) (?: ( (?: \h? » (?=\h) | ["'”“’)\]] )*+ ) {close}*+ (?= [\h{emoji}{divider}] )
                                   | (?<= \p{Ll}{3}. ) (?= \p{Lu} \p{Ll} ) )
          | [。！？]++ [」』”）]*+ )
        (\h*+) (?= (\p{Ll})? ) (?=.))"));
    size_t start = 0;
    for (auto match = gap.find(line); match; match = gap.find(line, match->end())) {
      const std::string_view marks = (*match)[1];
      const bool in_quotes = !(*match)[2].empty();
      const bool lower_case_follows = !(*match)[4].empty();
      const bool trails_off = marks.ends_with("..") || marks.ends_with("…");
      if (lower_case_follows && (trails_off || in_quotes)) continue;
      if (marks == "." && !in_quotes &&
          stop_is_part_of_word(line.substr(start, match->begin() - start), line.substr(match->end()), language_)) {
        continue;
      }
      split_at_signs(line.substr(start, match->begin(3) - start));
      start = match->end();
    }
    split_at_signs(line.substr(start));
  }

  std::vector<Sentence> sentences;

 private:
  /// People use an emoji as a full stop. After "my" or "to", it is a word.
  void split_at_signs(std::string_view text) {
    static const Pattern sign(with_markers(R"(\h*+ (*SKIP) (?: ({emoji}) | {divider} ) [\h.,!?{emoji}]*+)"));
    size_t start = 0;
    for (auto match = sign.find(text); match; match = sign.find(text, match->end())) {
      const std::string_view before = text.substr(start, match->begin() - start);
      if (!(*match)[1].empty() && ends_with_lead(before, language_)) continue;
      split_run_on(before);
      start = match->end();
    }
    split_run_on(text.substr(start));
  }

  /// "it never came i want a refund" is two sentences. Whoever sets commas has set the full stops too.
  void split_run_on(std::string_view text) {
    text = without_outer_markup(text);
    const std::vector<std::string_view> words = split_words(text);
    if (words.empty()) return;
    // Given "no no no", a model cannot tell when to stop.
    const auto is_first_again = [&](std::string_view word) { return fold(word) == fold(words[0]); };
    if (words.size() >= 3 && std::ranges::all_of(words, is_first_again)) {
      for (const std::string_view word : words) sentences.push_back({word});
      return;
    }
    const bool is_unmarked = text.find_first_of(",;:\"(") == std::string_view::npos && !text.ends_with('.');
    const char* start = text.data();
    size_t first = 0;
    for (size_t i = kLeastClauseWords; is_unmarked && i + kLeastClauseWords <= words.size(); ++i) {
      if (i < first + kLeastClauseWords || words[i].data()[-1] != ' ' || !opener_at(words, i)) continue;
      const std::string_view clause(start, words[i].data() - 1);
      const bool asks = opener_at(words, first) == '?';
      // "how many shirts do you have" is one question, and so is "ok so what day do you want".
      const auto is_question_word = [&](std::string_view word) {
        return language_.question_words.contains(fold(word));
      };
      const auto last_words = std::span(words).subspan(i - kLeastClauseWords, kLeastClauseWords);
      const bool goes_on = is_question_word(words[first]) ||
                           (opener_at(words, i) == '?' && std::ranges::any_of(last_words, is_question_word));
      if (ends_with_lead(clause, language_) || (!asks && goes_on)) continue;
      sentences.push_back({clause, asks ? '?' : '.'});
      start = words[first = i].data();
    }
    sentences.push_back({{start, text.data() + text.size()}});
  }

  /// The mark that ends a sentence which opens with this word, or 0 if none does.
  char opener_at(const std::vector<std::string_view>& words, size_t i) const {
    const std::string one = fold(words[i]);
    const std::string two = one + '_' + fold(words[i + 1]);
    if (language_.openers.contains(two + '?')) return '?';
    return language_.openers.contains(one) || language_.openers.contains(two) ? '.' : 0;
  }

  const Language& language_;
};

}  // namespace

std::vector<Sentence> split_sentences(std::string_view text, const Language& language) {
  // A line without its list marker and the white space around it.
  static const Pattern content(R"(
      (?: (?: [-*+•–>] | \#{1,6} | [0-9]{1,2} \) | [0-9]{1,2} \. (?= \h+ \S++ (?: \h | \v ) ) ) \h++ )*+
      (*SKIP) ( \S (?: \V* \S )? ))");
  Splitter splitter(language);
  for (auto line = content.find(text); line; line = content.find(text, line->end()))
    splitter.split_at_marks((*line)[1]);
  return std::move(splitter.sentences);
}

void split_long(std::string_view sentence, const Language& language,
                const std::function<bool(std::string_view)>& take) {
  // From best to worst. Group 1 is dropped, and group 2 must be a word that leads a phrase.
  static const Pattern cuts[] = {Pattern(R"((?: [,;:–—] (?=\h) | [，；、] ) (\h*+) (?=.))"),
                                 Pattern(R"(\H (\h++) (?= (\p{L}++) \h ))"), Pattern(R"(\H (\h++) (?=.))"),
                                 Pattern(R"(. () (?=.))")};
  if (take(sentence)) return;
  const size_t middle = sentence.size() / 2;
  const auto distance = [&](size_t at) { return std::max(at, middle) - std::min(at, middle); };
  for (const Pattern& cut : cuts) {
    size_t begin = 0;
    size_t end = 0;
    for (auto match = cut.find(sentence); match && end < middle; match = cut.find(sentence, match->end())) {
      if (distance(match->begin(1)) >= distance(begin)) continue;
      if (!(*match)[2].empty() &&
          (!language.leads.contains(fold((*match)[2])) || ends_with_lead(sentence.substr(0, match->end()), language))) {
        continue;
      }
      std::tie(begin, end) = std::pair(match->begin(1), match->end(1));
    }
    if (begin == 0 || distance(begin) > middle * 2 / 3) continue;
    split_long(sentence.substr(0, begin), language, take);
    return split_long(sentence.substr(end), language, take);
  }
}

}  // namespace sotto

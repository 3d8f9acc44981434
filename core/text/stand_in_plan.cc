#include "core/text/stand_in_plan.h"

#include <algorithm>
#include <optional>

#include "core/text/atoms.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr std::string_view kLetters = "XYZQ";
/// For markup, best first: a model translates what is between asterisks, and may leave what is in quotes.
constexpr std::string_view kMarks[][2] = {{"*", "*"}, {"\"", "\""}, {"[", "]"}, {"(", ")"}};

class Planner {
 public:
  Planner(std::string_view text, const Side& from, const Side& to) : from_(from), to_(to), own_(text) {}

  StandInPlan run(const std::vector<Span>& spans) && {
    static const Pattern item(with_markers(R"(([{markers}]) | [0-9]++ (?= (\p{L}++ | \. \h) | ))"));
    static const Pattern glued(
        with_markers(R"((?<= [\p{Latin}0-9{markers}] ) [{markers}] | (?<= [{markers}] ) [\p{Latin}0-9])"));
    static const Pattern around_signs(with_markers(R"({open} [\h\p{P}]*+ {close})"));
    const std::string text = spans.empty() ? own_ : glued.substitute(own_, " $0");
    plan_.marks_hold_words = spans.empty() || !around_signs.find(own_);
    for (const Span& span : spans) own_ += span.kind == Span::kTime ? ' ' + span.target : "";

    const std::vector<std::string_view> marks = choose_marks(spans);
    size_t next = 0;
    plan_.shown = item.replace(text, [&](const Pattern::Match& match) {
      if (!match[1].empty()) return ++next, add(spans[next - 1], marks[next - 1]);
      const Language& language = from_.language;
      const bool is_ordinal =
          match[2].starts_with('.') ? language.ordinal_stop : language.ordinal_endings.contains(match[2]);
      plan_.stand_ins.push_back({.key = key_of(atoms().at(match[0]).value()), .may_be_spelled = is_ordinal});
      return std::string(match[0]);
    });
    require_months();
    allow_spelled_numbers();
    return std::move(plan_);
  }

 private:
  /// Each pair of markup gets its own pair of marks, so that no two are mistaken for each other. Other spans get none.
  std::vector<std::string_view> choose_marks(const std::vector<Span>& spans) const {
    std::vector<std::string_view> marks(spans.size());
    const auto* unused = std::begin(kMarks);
    for (size_t i = 0; i < spans.size(); ++i) {
      if (spans[i].kind != Span::kClose || spans[i].pair == 0) continue;
      const size_t opening = std::ranges::find(spans, spans[i].pair, &Span::pair) - spans.begin();
      if (opening == i) continue;
      unused = std::find_if(unused, std::end(kMarks), [&](const auto& pair) {
        const std::string both = std::string(pair[0]).append(pair[1]);
        return own_.find_first_of(both) == std::string::npos && is_usable(both);
      });
      if (unused == std::end(kMarks)) break;
      std::tie(marks[opening], marks[i]) = std::pair((*unused)[0], (*unused)[1]);
      ++unused;
    }
    return marks;
  }

  std::string add(Span span, std::string_view mark) {
    static const Pattern date(R"((?: [0-9]{1,4} ([-./]) [0-9]{1,2} \1 [0-9]{0,4} | [0-9]{2} / [0-9]{2} ) $)");
    const bool is_markup = span.is_markup();
    std::string shown;
    if (!mark.empty()) {
      shown = spaced(std::string(mark), span.kind);
      plan_.stand_ins.push_back({.key = std::string(mark), .span = std::move(span), .is_markup = true});
      return shown;
    } else if (span.kind == Span::kTerm && is_usable(span.target) && !atoms().find(span.target)) {
      // Shown the term itself, a model gets its place and its gender right. A plural it must see in the source's word.
      plan_.terms.push_back(span.target);
      return span.inflected && !atoms().find(span.source) ? span.source : span.target;
    } else if (span.kind == Span::kTime) {
      shown = span.target;
    } else if (span.kind == Span::kNumber || span.kind == Span::kAmount) {
      shown = unused_number();
      if (span.kind == Span::kNumber && date.at(span.source) && span.source == span.target) shown += ".10.2015";
    } else {
      if (span.pair == 0) span.kind = Span::kThing;
      shown = unused_letter();
      plan_.letters += shown;
      if (shown.empty()) shown = unused_number();
    }
    // In a compound, a link or a code would be another one.
    static const Pattern name(R"([\p{L}\h]++ $ | \p{Lu}++ - \p{Lu}++ $)");
    static const Pattern hyphenated(with_markers("- [{markers}] | [{markers}] -"));
    const bool stands_alone = span.kind == Span::kThing && !name.at(span.target) && !hyphenated.find(own_);
    plan_.stand_ins.push_back(
        {.key = key_of(atoms().at(shown).value()), .span = span, .stands_alone = stands_alone, .is_markup = is_markup});
    if (span.kind != Span::kAmount) return shown;
    plan_.has_euro = is_usable(std::string(kEuro));
    return plan_.has_euro ? as_amount(shown, from_.language) : shown;
  }

  /// "two" may become "2". Which digits "twenty-five" or "fünfundzwanzig" may become, no list says.
  void allow_spelled_numbers() {
    constexpr size_t kLeastCompoundLength = 11;
    plan_.free_numbers = from_.language.numerals.empty();
    for (const std::string_view word : split_words(plan_.shown)) {
      const std::optional<std::string_view> value = from_.language.numerals.value(fold(word));
      if (!value) continue;
      plan_.free_numbers |=
          (value->size() > 1 && (*value)[0] != '1') || value->size() > 2 || word.size() >= kLeastCompoundLength;
      plan_.stand_ins.push_back({.key = std::string(*value), .optional = true});
    }
  }

  /// The month of a date is a term of the sentence.
  void require_months() {
    static const Pattern beside_a_day(
        R"((?| [0-9] \.? \p{L}{0,2} \h (?: of \h | de \h )? (\p{L}{3,}+) | (\p{L}{3,}+) (*SKIP) \.? \h (?= [0-9] ) ))");
    if (plan_.stand_ins.empty() || to_.language.months.empty()) return;
    for (auto match = beside_a_day.find(plan_.shown); match; match = beside_a_day.find(plan_.shown, match->end())) {
      const std::optional<size_t> month = from_.language.month(fold((*match)[1]));
      if (month && to_.vocabulary.can_write(to_.language.months[*month]))
        plan_.terms.push_back(to_.language.months[*month]);
    }
  }

  bool is_usable(const std::string& stand_in) const {
    return from_.vocabulary.can_write(stand_in) && to_.vocabulary.can_write(stand_in);
  }

  std::string unused_letter() const {
    std::string taken = plan_.letters;
    for (auto atom = atoms().find(own_); atom; atom = atoms().find(own_, atom->end()))
      taken += to_upper((*atom)[kAtomLetter]);
    for (const char c : kLetters) {
      const std::string letter(1, c);
      const bool is_word = from_.language.common.contains(fold(letter)) || to_.language.common.contains(fold(letter));
      if (taken.find(c) == std::string::npos && !is_word && is_usable(letter)) return letter;
    }
    return "";
  }

  /// From 17, which reads as a day or a count, and which no language likes to spell out.
  std::string unused_number() const {
    for (int number = 17;; ++number) {
      std::string digits = std::to_string(number);
      const auto is_taken = [&](const StandIn& other) { return other.key.starts_with(digits); };
      if (own_.find(digits) == std::string::npos && std::ranges::none_of(plan_.stand_ins, is_taken)) return digits;
    }
  }

  const Side& from_;
  const Side& to_;
  std::string own_;  ///< The sentence and its times, which no stand-in may be taken for.
  StandInPlan plan_;
};

}  // namespace

StandInPlan plan_stand_ins(std::string_view text, const std::vector<Span>& spans, const Side& from, const Side& to) {
  return Planner(text, from, to).run(spans);
}

}  // namespace sotto

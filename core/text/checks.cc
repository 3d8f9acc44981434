#include "core/text/checks.h"

#include <algorithm>
#include <map>

#include "core/text/numbers.h"
#include "core/text/pattern.h"
#include "core/text/repeats.h"
#include "core/text/terms.h"
#include "core/text/words.h"

namespace sotto {
namespace {

/// A translation is incomplete if it is shorter than this share of its source, less `kSlack`, and runs away if it is
/// longer than `kLongest` times its source, plus that. Lengths are in letters. All three were set on BConTrasT.
constexpr double kShortest = 0.55;
constexpr double kLongest = 1.8;
constexpr double kSlack = 10;
constexpr size_t kMostWordsOfReply = 3;

/// A Chinese, Japanese or Korean character says about as much as three letters, and takes three bytes.
double length_of(const std::vector<std::string>& words) {
  double length = 0;
  for (const std::string& word : words) {
    const bool is_dense = static_cast<unsigned char>(word[0]) >= 0xE3;
    length += static_cast<double>(is_dense ? word.size() : count_characters(word));
  }
  return length;
}

/// Whether a byte comes three times, a character's width apart. This spares most texts a slow pattern.
bool may_be_stretched(std::string_view text) {
  for (size_t width = 1; width <= 4; ++width) {
    for (size_t i = 2 * width; i < text.size(); ++i) {
      const bool is_wide = static_cast<unsigned char>(text[i]) >= 0x80;
      if (is_wide == (width > 1) && text[i] == text[i - width] && text[i] == text[i - 2 * width]) return true;
    }
  }
  return false;
}

using Values = std::vector<std::string>;

using Reading = Checker::Reading;

/// The values of its number words and months.
Values spelled_in(const Reading& reading) {
  Values values;
  for (const std::string& word : reading.words) {
    if (const auto value = reading.language.numerals.value(word)) values.emplace_back(*value);
    if (const auto month = reading.language.month(word)) values.push_back(std::to_string(*month + 1));
  }
  return values;
}

/// Removes from both lists the values that are the same after `change`.
void cancel(Values& left, Values& right, std::string (*change)(const std::string&) = nullptr) {
  const auto changed = [&](const std::string& value) { return change ? change(value) : value; };
  std::map<std::string, ptrdiff_t> surplus;  // Of the left over the right.
  for (const std::string& value : left) ++surplus[changed(value)];
  for (const std::string& value : right) --surplus[changed(value)];
  const auto keep_surplus = [&](Values& values, ptrdiff_t side) {
    std::erase_if(values, [&](const std::string& value) {
      ptrdiff_t& count = surplus[changed(value)];
      if (count * side <= 0) return true;
      count -= side;
      return false;
    });
  };
  keep_surplus(left, 1);
  keep_surplus(right, -1);
}

std::string as_day(const std::string& digits) {
  return digits.size() == 2 && digits[0] == '0' ? digits.substr(1) : digits;
}

std::string as_hour(const std::string& digits) {
  return digits.size() <= 2 && std::stoi(digits) <= 24 ? std::to_string(std::stoi(digits) % 12) : digits;
}

bool numbers_differ(const Reading& source, const Reading& target) {
  static const Pattern clock(
      R"((?i) [0-9] (?: \h? [ap] \.? \h? m \b | : [0-5][0-9] | \W? o'?clock | \h? (?: uhr | uur | h ) \b ))");
  static const Pattern price(R"(\p{Sc} \h? [0-9]++ [.,] 0 | [.,] 0[0-9] \h? (?: \p{Sc} | (?i: eur ) ))");
  const auto in_either = [&](const Pattern& pattern) { return pattern.find(source.text) || pattern.find(target.text); };
  const bool has_clock = in_either(clock);

  Values lost = source.digits;
  Values added = target.digits;
  cancel(lost, added);
  // The zero of "03.04." may go, and that of "1.05 €" may not.
  if (!in_either(price)) cancel(lost, added, as_day);
  if (has_clock) cancel(lost, added, as_hour);

  Values source_words = spelled_in(source);
  Values target_words = spelled_in(target);
  cancel(source_words, target_words);
  cancel(lost, target_words, as_day);
  cancel(added, source_words, has_clock ? as_hour : as_day);
  // Without a list of its number words, a language may have spelled out any number.
  return !lost.empty() || (!added.empty() && !source.language.numerals.empty());
}

/// Whether the translation names a currency that the source does not.
bool currency_differs(std::string_view source, std::string_view target) {
  static const Pattern currency(
      R"((?i) (€ | \b eur (?: os? )? \b) | (\$ | \b usd | \b d[oó]ll?ar | \b bucks) | (£ | \b gbp | \b pound | \b pfund))");
  const auto named = [](std::string_view text) {
    unsigned flags = 0;
    for (auto match = currency.find(text); match; match = currency.find(text, match->end())) {
      for (size_t group = 1; group <= 3; ++group) flags |= (*match)[group].empty() ? 0 : 1U << group;
    }
    return flags;
  };
  const unsigned found = named(target);
  return found != 0 && (found & ~named(source)) != 0;
}

size_t count_negations(const Reading& reading) {
  return std::ranges::count_if(reading.words,
                               [&](const std::string& word) { return reading.language.negations.contains(word); });
}

bool negation_differs(const Reading& source, const Reading& target) {
  if (source.language.negations.empty() || target.language.negations.empty()) return false;
  const size_t before = count_negations(source);
  const size_t after = count_negations(target);
  if (source.language.double_negation) return (before == 0) != (after == 0);
  return after < before || (before == 0 && after > 0);
}

size_t longest_stutter(const std::vector<std::string>& words) {
  size_t longest = 1;
  for (size_t i = 1, run = 1; i < words.size(); ++i)
    longest = std::max(longest, run = words[i] == words[i - 1] ? run + 1 : 1);
  return longest;
}

}  // namespace

std::vector<std::string> warning_names(Warnings warnings) {
  std::vector<std::string> names;
  for (const char* name : {"number", "negation", "term", "incomplete"}) {
    if (warnings & 1) names.emplace_back(name);
    warnings >>= 1;
  }
  return names;
}

FoldedWords folded_words(std::string_view text) {
  std::string folded = fold(text);
  if (may_be_stretched(folded)) folded = any_stretch().substitute(folded, "$1");
  const std::vector<std::string_view> words = split_words(folded);
  return {words.begin(), words.end()};
}

Checker::Reading::Reading(std::string_view text, const Language& language)
    : text(text), language(language), words(folded_words(text)), digits(digit_runs(text, language)) {}

Checker::Checker(const Masked& source, const Language& from, const Language& to)
    : source_(source.with(&Span::source), from), to_(to) {
  for (const Span& span : source.spans) {
    if (span.kind == Span::kTerm) terms_.push_back(span.target);
  }
}

Warnings Checker::warnings_for(std::string_view translation) const {
  const Reading target(translation, to_);
  const bool has_digits = !source_.digits.empty() || !target.digits.empty();
  const auto is_kept = [&](const std::string& term) { return has_term(translation, term); };

  Warnings warnings = 0;
  if ((has_digits && numbers_differ(source_, target)) || currency_differs(source_.text, translation)) {
    warnings |= kNumber;
  }
  if (negation_differs(source_, target)) warnings |= kNegation;
  if (!std::ranges::all_of(terms_, is_kept)) warnings |= kTerm;
  if (length_of(target.words) < kShortest * (length_of(source_.words) - kSlack)) warnings |= kIncomplete;
  return warnings;
}

bool is_runaway(const FoldedWords& input, const FoldedWords& output, bool unsure) {
  if (output.empty()) return true;
  const bool is_reply = input.size() <= kMostWordsOfReply;
  if (output.size() > input.size() + 1) {
    if ((is_reply && unsure) || length_of(output) > kLongest * length_of(input) + kSlack) return true;
  }
  // Grammar can double a word, as in "die, die", but not in a short reply.
  const size_t stutter = longest_stutter(output);
  if (stutter > longest_stutter(input) && stutter > (is_reply ? 1 : 2)) return true;
  const size_t repeats = most_repeats<std::string>(output, 3);
  return repeats > std::min(most_repeats<std::string>(input, 1), most_repeats<std::string>(input, 2) + 1);
}

int lean_towards(const Language& language, const Language& other, const FoldedWords& words) {
  int lean = 0;
  for (const std::string& word : words) lean += language.common.contains(word) - other.common.contains(word);
  return lean;
}

}  // namespace sotto

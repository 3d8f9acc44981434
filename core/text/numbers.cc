#include "core/text/numbers.h"

#include <fmt/format.h>

#include "core/text/pattern.h"
#include "core/text/words.h"

namespace sotto {
namespace {

/// Named parts, for the end of a pattern.
constexpr std::string_view kParts = R"(
    (?(DEFINE)
      (?<value> (?: [0-9]{1,3} (?: [\x{A0}\x{202F}\x{20}] [0-9]{3} (?![0-9]) ){1,4} | [0-9]++ ) (?: [.,'’] [0-9]++ )*+ (?: [.,] [-–]{1,2} (?![0-9]) )? )
      (?<values> (?&value) (?: \h? [-–x×] \h? (?&value) ){0,2} )
      (?<currency> (?: US | CA | AU | NZ | HK | [RCA] )? \p{Sc} | zł | Kč
                 | (?i: EUR | USD | GBP | CHF ) | JPY | CNY | CAD | AUD | NZD | SEK | NOK | DKK | PLN | CZK | HUF | RON | BRL | MXN | INR | KRW )
      (?<edge> (?! [\p{Latin}\p{Nd}] ) )))";

Pattern with_parts(std::string_view source) { return Pattern(std::string(source) += kParts); }

/// A number with thousands or a fraction: its whole part in group 1, the sign between thousands in 2, and the sign and
/// the digits of the fraction in 3 and 4.
const Pattern& written_number() {
  static const Pattern pattern(R"(
      (?<! [0-9] | [0-9][.,'’] )
      ( [1-9][0-9]{0,2} ( [.,'’\x{A0}\x{202F}\x20] ) [0-9]{3} (?: \2 [0-9]{3} )*+ (?![0-9]) | [0-9]++ )
      (?: (?!\2) ([.,]) ([0-9]++) )? (?! [.,'’]? [0-9] ))");
  return pattern;
}

/// "1.050" is a fraction where the language writes fractions so, unless it is money, which has no third decimal.
bool is_fraction_after_all(const Pattern::Match& number, const Language& language, bool money) {
  return !money && number[2] == language.decimal && is_ambiguous(number[0]);
}

std::string localise(std::string_view text, const Language& from, const Language& to, bool money) {
  if (from.decimal.empty() || to.decimal.empty()) return std::string(text);
  return written_number().replace(text, [&](const Pattern::Match& number) {
    std::string whole = digits_of(number[1]);
    if (is_fraction_after_all(number, from, money)) return whole.insert(whole.size() - 3, to.decimal);
    for (size_t at = whole.size(); !number[2].empty() && at > 3;) whole.insert(at -= 3, to.group);
    // Where thousands are not spaced, "2 100 €" may be two vouchers.
    if (number[2] == " " && from.group.size() == 1) whole = number[1];
    return number[3].empty() ? whole : whole.append(to.decimal).append(number[4]);
  });
}

/// An hour, its minutes and "a" or "p" are in the groups 1 to 3.
std::optional<Span> time_at(std::string_view text, size_t place, const Language& to) {
  // In "2 to 5 pm" the first hour takes its half of the day from the second, in group 4.
  static const Pattern twelve_hours(R"((?i)
      (1[0-2] | 0?[1-9]) (?: [:.] ([0-5][0-9]) )?
      (?| \h? ([ap]) (?: m \b | \. \h? m \b (?: \. (?! \h*+ (?: $ | \v | (?-i) \p{Lu} ) ) )? )
        | (?= (?: \h?[-–]\h? | \h (?: to | and | or | until | till ) \h )
              (?= [0-9:.]++ \h? ([ap]) \.? m \b ) ([0-9]++) ) ))");
  static const Pattern day_hours(R"([0-2]?[0-9] : [0-5][0-9] (?! [.,:]? [0-9] ))");
  if (const auto time = twelve_hours.at(text, place); time && !to.twelve_hours) {
    const int hour = std::stoi(std::string((*time)[1])) % 12;
    const bool same_half = (*time)[4].empty() || hour < std::stoi(std::string((*time)[4].substr(0, 2))) % 12;
    const bool afternoon = (fold((*time)[3]) == "p") == same_half;
    const std::string_view minutes = (*time)[2].empty() ? "00" : (*time)[2];
    return Span{Span::kTime, std::string((*time)[0]), fmt::format("{}:{}", hour + (afternoon ? 12 : 0), minutes)};
  }
  const auto time = day_hours.at(text, place);
  if (!time) return std::nullopt;
  return Span::kept(Span::kTime, (*time)[0]);
}

/// "iOS 17.4" and "version 2.0" are no fractions.
bool follows_a_name(std::string_view text, size_t place) {
  static const Pattern name(R"((?: (?i: version ) | \p{L} \h \p{Lu} \p{L}*+ | \p{L} \p{Lu}++ ) \h $)");
  size_t begin = place - std::min<size_t>(place, 32);
  while (begin < place && static_cast<unsigned char>(text[begin]) >> 6 == 0b10) ++begin;
  return name.find(text.substr(begin, place - begin)).has_value();
}

}  // namespace

std::optional<Span> quantity_at(std::string_view text, size_t place, const Language& from, const Language& to) {
  static const Pattern amount = with_parts(R"(
      (?: (?<! [\p{L}\p{Nd}] ) [-+−] )?
      (?: (?&currency) \h? -? (?&values) (?: [kK] | \h? (?&currency) (?! \h? [0-9] ) )? | (?&values) \h? (?&currency) ) (?&edge))");
  static const Pattern measure = with_parts(R"(
      (?: (?<! [\p{L}\p{Nd}] ) [-+±−~] )?
      (?&values) \h? (?: [mck]?m [²³]? | [mk]?g | [mc]l | oz | lbs? | ft | [KMGT]B | mAh | k?Wh? | °[CF] ) (?! - \p{L} ) (?&edge))");
  if (const auto match = amount.at(text, place)) {
    return Span{Span::kAmount, std::string((*match)[0]), localise((*match)[0], from, to, true)};
  }
  if (const auto match = measure.at(text, place)) {
    return Span{Span::kThing, std::string((*match)[0]), localise((*match)[0], from, to, false)};
  }
  return time_at(text, place, to);
}

std::optional<Span> number_at(std::string_view text, size_t place, const Language& from, const Language& to) {
  static const Pattern digits(R"(
      (?: (?<! [\p{L}\p{Nd}] ) [-+±−] )? \p{Nd}++ (?: [-–.,:/'’\x{A0}\x{202F}] \p{Nd}++ )*+ (?: [.,] - (?! \p{L} ) )?)");
  static const Pattern day_and_month(R"([0-3]?[0-9] \. [01]?[0-9] \. (?= \h*+ [^\s\p{Lu}0-9] | \h++ [0-9] ))");
  static const Pattern short_whole(R"([0-9]{1,4} $)");

  auto match = from.ordinal_stop ? day_and_month.at(text, place) : std::nullopt;
  if (!match) match = digits.at(text, place);
  if (!match || short_whole.at((*match)[0])) return std::nullopt;

  Span span = Span::kept(Span::kNumber, (*match)[0]);
  // A full stop where the language has commas is a date or a version, and a comma where it has stops is a list.
  const auto number = written_number().find(span.source);
  if (!number || (!(*number)[3].empty() && (*number)[3] != from.decimal)) return span;
  const bool is_version = (*number)[3] == "." && (*number)[2].empty() && follows_a_name(text, place);
  if (!is_version) span.target = localise(span.source, from, to, false);
  return span;
}

bool is_ambiguous(std::string_view number) {
  static const Pattern three_decimals(R"(\D*+ [1-9][0-9]{0,2} [.,] [0-9]{3} \D*+ $)");
  return three_decimals.at(number).has_value();
}

std::vector<std::string> digit_runs(std::string_view text, const Language& language) {
  static const Pattern money(R"((?<= \p{Sc} | \p{Sc}\h | [A-Z]{3}\h ) | [0-9.,]++ \h? (?: \p{Sc} | [A-Z]{3} \b ))");
  static const Pattern run(R"((?<= [0-9][.,:] ) 00 (?![0-9]) | ([0-9]++))");
  const std::string joined = written_number().replace(text, [&](const Pattern::Match& number) {
    if (is_fraction_after_all(number, language, money.at(text, number.begin()).has_value()))
      return std::string(number[0]);
    return digits_of(number[1]).append(number[3]).append(number[4]);
  });
  std::vector<std::string> runs;
  for (auto match = run.find(joined); match; match = run.find(joined, match->end())) {
    if (!(*match)[1].empty()) runs.emplace_back((*match)[1]);
  }
  return runs;
}

}  // namespace sotto

#include "core/text/atoms.h"

#include <algorithm>

#include "core/text/words.h"

namespace sotto {

const Pattern& atoms() {
  static const Pattern pattern(R"(
      ( [0-9]++ (?: [.,:] [0-9]++ )*+ ) | (?<! \p{Latin} ) ( (?i: [XYZQ]++ s? ) ) (?! \p{Latin} ) | ( [*"„“”«»()\[\]] ) | ( \p{Sc} ))");
  return pattern;
}

std::string with_colons(std::string_view number) {
  std::string text(number);
  std::ranges::replace_if(text, [](char c) { return !is_digit(c); }, ':');
  return text;
}

std::string key_of(const Pattern::Match& atom) {
  if (atom[kAtomMark].size() > 1) return "\"";
  if (atom[kAtomDigits].empty()) return to_upper(atom[0]);
  std::string key = with_colons(atom[0]);
  if (key.ends_with(":00")) key.resize(key.size() - 3);
  return key.size() > 1 && key[0] == '0' && is_digit(key[1]) && (key.size() == 2 || key[2] == ':') ? key.substr(1)
                                                                                                   : key;
}

std::string as_amount(std::string number, const Language& language) {
  return language.decimal == "." ? number.insert(0, kEuro) : number.append(" ").append(kEuro);
}

std::string spaced(const std::string& mark, Span::Kind kind) {
  return mark == "*" ? " * " : kind == Span::kOpen ? ' ' + mark : mark + ' ';
}

}  // namespace sotto

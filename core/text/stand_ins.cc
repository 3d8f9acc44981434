#include "core/text/stand_ins.h"

#include <algorithm>

#include "core/text/terms.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr std::string_view kLetters = "XYZQ";
constexpr std::string_view kEuro = "€";

enum Group : uint8_t { kDigits = 1, kLetter, kQuote, kCurrency };

/// What could be a stand-in in a model's output. "XX" and "Xs" count, so that they can be refused.
const Pattern& atoms() {
  static const Pattern pattern(R"(
      ( [0-9]++ (?: [.,:] [0-9]++ )*+ ) | (?<! \p{Latin} ) ( (?i: [XYZQ]++ s? ) ) (?! \p{Latin} ) | ( ["„“”«»] ) | ( \p{Sc} ))");
  return pattern;
}

/// One spelling for what a model may write in several ways: "08.30" is "8:30", and "14:00" is "14".
std::string key_of(const Pattern::Match& atom) {
  if (!atom[kQuote].empty()) return "\"";
  if (atom[kDigits].empty()) return to_upper(atom[0]);
  std::string key(atom[0]);
  std::ranges::replace_if(key, [](char c) { return !is_digit(c); }, ':');
  if (key.ends_with(":00")) key.resize(key.size() - 3);
  return key.size() > 1 && key[0] == '0' && is_digit(key[1]) && (key.size() == 2 || key[2] == ':') ? key.substr(1)
                                                                                                   : key;
}

/// Which of the spans are markup with a partner.
std::vector<bool> find_pairs(const std::vector<Span>& spans) {
  std::vector<bool> paired(spans.size());
  std::vector<size_t> open;
  for (size_t i = 0; i < spans.size(); ++i) {
    if (spans[i].kind == Span::kOpen) open.push_back(i);
    if (spans[i].kind != Span::kClose || open.empty()) continue;
    paired[i] = paired[open.back()] = true;
    open.pop_back();
  }
  return paired;
}

}  // namespace

StandIns::StandIns(std::string_view text, const std::vector<Span>& spans, const Side& from, const Side& to)
    : from_(from), to_(to), text_(text) {
  static const Pattern item(with_markers(R"(([{markers}]) | [0-9]++ | ")"));
  static const Pattern glued(with_markers(
      R"((?<= [\p{Latin}0-9{thing}-{emoji}] ) (?: [{thing}-{emoji}] | (?<= [{markers}] ) [\p{Latin}0-9] ))"));
  const std::vector<bool> paired = find_pairs(spans);
  quotes_ = std::ranges::count(paired, true) > 0 && is_usable("\"");
  free_numbers_ = from.language.numerals.empty() || std::ranges::any_of(split_words(text), [&](std::string_view word) {
                    return from.language.numerals.value(fold(word)).value_or("1") != "1";
                  });

  const std::string spaced = spans.empty() ? text_ : glued.substitute(text, " $0");
  size_t next = 0;
  shown_ = item.replace(spaced, [&](const Pattern::Match& match) {
    if (!match[1].empty()) return ++next, add(spans[next - 1], quotes_ && paired[next - 1]);
    if (match[0] != "\"" || quotes_) slots_.push_back({key_of(atoms().at(match[0]).value()), {}});
    return std::string(match[0]);
  });
  require_months();
}

/// The month of a date is a term of the sentence.
void StandIns::require_months() {
  static const Pattern beside_a_day(
      R"((?| [0-9] \.? \p{L}{0,2} \h (?: of \h | de \h )? (\p{L}{3,}+) | (\p{L}{3,}+) (*SKIP) \.? \h (?= [0-9] ) ))");
  if (slots_.empty() || to_.language.months.empty()) return;
  for (auto match = beside_a_day.find(shown_); match; match = beside_a_day.find(shown_, match->end())) {
    const std::optional<size_t> month = from_.language.month(fold((*match)[1]));
    if (month && to_.vocabulary.can_write(to_.language.months[*month])) terms_.push_back(to_.language.months[*month]);
  }
}

std::string StandIns::add(Span span, bool is_paired) {
  std::string shown;
  if (is_paired) {
    shown = "\"";
  } else if (span.kind == Span::kTerm && from_.vocabulary.can_write(span.target) &&
             to_.vocabulary.can_write(span.target) && !atoms().find(span.target)) {
    return terms_.emplace_back(span.target);
  } else if (span.kind == Span::kTime) {
    shown = span.target;
  } else if (span.kind == Span::kNumber || span.kind == Span::kAmount) {
    shown = unused_number();
  } else {
    span.kind = Span::kThing;
    shown = unused_letter();
    letters_ += shown;
    if (shown.empty()) shown = unused_number();
  }
  // In a compound, a link or a code would be another one.
  static const Pattern name(R"([\p{L}\h]++ $ | \p{Lu}++ - \p{Lu}++ $)");
  static const Pattern hyphenated(with_markers("- [{markers}] | [{markers}] -"));
  const bool stands_alone = span.kind == Span::kThing && !name.at(span.target) && !hyphenated.find(text_);
  slots_.push_back({key_of(atoms().at(shown).value()), span, stands_alone});
  if (span.kind != Span::kAmount || !is_usable(std::string(kEuro))) return shown;
  return from_.language.decimal == "." ? std::string(kEuro) + shown : shown.append(" ").append(kEuro);
}

bool StandIns::is_usable(const std::string& stand_in) const {
  return from_.vocabulary.can_write(stand_in) && to_.vocabulary.can_write(stand_in);
}

std::string StandIns::unused_letter() const {
  std::string taken = letters_;
  for (auto atom = atoms().find(text_); atom; atom = atoms().find(text_, atom->end()))
    taken += to_upper((*atom)[kLetter]);
  for (const char c : kLetters) {
    const std::string letter(1, c);
    const bool is_word = from_.language.common.contains(fold(letter)) || to_.language.common.contains(fold(letter));
    if (taken.find(c) == std::string::npos && !is_word && is_usable(letter)) return letter;
  }
  return "";
}

/// From 17, which reads as a day or a count, and which no language likes to spell out.
std::string StandIns::unused_number() const {
  for (int number = 17;; ++number) {
    std::string digits = std::to_string(number);
    const auto is_taken = [&](const Slot& slot) { return slot.key == digits; };
    if (text_.find(digits) == std::string::npos && std::ranges::none_of(slots_, is_taken)) return digits;
  }
}

const StandIns::Slot* StandIns::fill(const Pattern::Match& atom, std::vector<bool>& filled) const {
  const std::string key = key_of(atom);
  for (size_t i = 0; i < slots_.size(); ++i) {
    if (filled[i] || slots_[i].key != key) continue;
    filled[i] = true;
    return &slots_[i];
  }
  return nullptr;
}

/// Whether the model may write an atom that fills no slot.
bool StandIns::is_free(const Pattern::Match& atom) const {
  if (!atom[kQuote].empty()) return !quotes_;
  if (!atom[kLetter].empty()) return to_upper(atom[0]).find_first_of(letters_) == std::string::npos;
  if (!atom[kDigits].empty()) {
    const std::string key = key_of(atom);
    return free_numbers_ && std::ranges::none_of(slots_, [&](const Slot& slot) {
             return !slot.span.target.empty() && key.find(slot.key) != std::string::npos;
           });
  }
  const auto is_amount = [](const Slot& slot) { return slot.span.kind == Span::kAmount; };
  return atom[0] == kEuro || std::ranges::none_of(slots_, is_amount);
}

bool StandIns::may_have_one(std::string_view text) { return atoms().find(text).has_value(); }

bool StandIns::allows(std::string_view output, bool complete) const {
  std::vector<bool> filled(slots_.size());
  for (auto atom = atoms().find(output); atom; atom = atoms().find(output, atom->end())) {
    const std::string_view rest = output.substr(atom->end());
    const Slot* slot = fill(*atom, filled);
    if (slot && slot->stands_alone && (rest.starts_with('-') || output.substr(0, atom->begin()).ends_with('-')))
      return false;
    if (slot || is_free(*atom)) continue;
    // "Z" may still become "Zeit", and "1" may become "17".
    if (!complete && rest.empty() && !(*atom)[kLetter].empty()) return true;
    if (complete || (*atom)[kDigits].empty() || !(rest.empty() || rest == ":" || rest == ".")) return false;

    std::string begun(output.substr(atom->begin()));
    std::ranges::replace_if(begun, [](char c) { return !is_digit(c); }, ':');
    for (size_t i = 0; i < slots_.size(); ++i) {
      const std::string longest = slots_[i].key + (slots_[i].key.find(':') == std::string::npos ? ":00" : "");
      if (!filled[i] && (longest.starts_with(begun) || ('0' + longest).starts_with(begun))) return true;
    }
    return false;
  }
  return true;
}

std::vector<std::string> StandIns::missing(std::string_view output) const {
  std::vector<bool> filled(slots_.size());
  for (auto atom = atoms().find(output); atom; atom = atoms().find(output, atom->end())) fill(*atom, filled);
  std::vector<std::string> missing;
  for (size_t i = 0; i < slots_.size(); ++i) {
    if (!filled[i]) missing.push_back(slots_[i].key);
  }
  std::ranges::copy_if(terms_, std::back_inserter(missing),
                       [&](const std::string& term) { return !has_term(output, term); });
  return missing;
}

std::string StandIns::restore(std::string_view written) const {
  // A model that writes bytes can write half a character, or a marker.
  static const Pattern stray(with_markers(R"([{markers}\x{FFFD}])"));
  std::string output = stray.substitute(written, "");
  if (slots_.empty()) return output;
  Masked masked;
  std::vector<bool> filled(slots_.size());
  size_t done = 0;
  for (auto atom = atoms().find(output); atom; atom = atoms().find(output, atom->end())) {
    const Slot* slot = fill(*atom, filled);
    if (!slot || slot->span.target.empty()) continue;
    masked.text.append(output, done, atom->begin() - done);
    masked.append(slot->span);
    done = atom->end();
  }
  masked.text.append(output, done);

  // What the model added to a stand-in goes with it: its euro, an ordinal's ending, and the spaces inside quotes.
  static const Pattern euro(with_markers(R"(
      (?: € | EUR ) \h? ({amount}) (?: \h? (?&euro) )? | ({amount}) [-\h]? (?<euro> (?: € | (?i: eur (?: os? )? ) \b ) ) | \h? € (?! \h? {amount} ))"));
  static const Pattern added(with_markers(R"(
      (?| ({open}) \h++ | \h++ ({close}) | ({number}) (?: (?: th | st | nd | rd | e ) \b | \. (?= \h \p{L} ) ) ))"));
  const auto is_amount = [](const Span& span) { return span.kind == Span::kAmount; };
  if (std::ranges::any_of(masked.spans, is_amount)) masked.text = euro.substitute(masked.text, "${1:+$1}${2:+$2}");
  masked.text = added.substitute(masked.text, "$1");

  static const Pattern marker(with_markers("[{markers}]"));
  size_t at = 0;
  for (Span& span : masked.spans) at = (span.at = marker.find(masked.text, at).value().begin()) + kMarkerBytes;
  return masked.with(&Span::target);
}

}  // namespace sotto

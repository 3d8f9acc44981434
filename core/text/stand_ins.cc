#include "core/text/stand_ins.h"

#include <algorithm>
#include <optional>

#include "core/text/terms.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr std::string_view kLetters = "XYZQ";
/// For markup, best first: a model translates what is between asterisks, and may leave what is in quotes.
constexpr std::string_view kMarks[][2] = {{"*", "*"}, {"\"", "\""}, {"[", "]"}, {"(", ")"}};
constexpr std::string_view kEuro = "€";

enum Group : uint8_t { kDigits = 1, kLetter, kMark, kCurrency };

/// What could be a stand-in in a model's output. "XX" and "Xs" count, so that they can be refused.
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

/// One spelling for what a model may write in several ways: "08.30" is "8:30", and "14:00" is "14".
std::string key_of(const Pattern::Match& atom) {
  if (atom[kMark].size() > 1) return "\"";
  if (atom[kDigits].empty()) return to_upper(atom[0]);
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

}  // namespace

StandIns::StandIns(std::string_view text, const std::vector<Span>& spans, const Side& from, const Side& to)
    : from_(from), to_(to), own_(text) {
  static const Pattern item(with_markers(R"(([{markers}]) | [0-9]++ (?= (\p{L}++ | \. \h) | ))"));
  static const Pattern glued(
      with_markers(R"((?<= [\p{Latin}0-9{markers}] ) [{markers}] | (?<= [{markers}] ) [\p{Latin}0-9])"));
  for (const Span& span : spans) own_ += span.kind == Span::kTime ? ' ' + span.target : "";

  const std::vector<std::string_view> marks = choose_marks(spans);
  size_t next = 0;
  shown_ =
      item.replace(spans.empty() ? std::string(text) : glued.substitute(text, " $0"), [&](const Pattern::Match& match) {
        if (!match[1].empty()) return ++next, add(spans[next - 1], marks[next - 1]);
        const bool is_ordinal =
            match[2].starts_with('.') ? from.language.ordinal_stop : from.language.ordinal_endings.contains(match[2]);
        slots_.push_back({.key = key_of(atoms().at(match[0]).value()), .may_be_spelled = is_ordinal});
        return std::string(match[0]);
      });
  require_months();
  allow_spelled_numbers();
}

/// Each pair of markup gets its own pair of marks, so that two pairs cannot change places. Other spans get none.
std::vector<std::string_view> StandIns::choose_marks(const std::vector<Span>& spans) const {
  std::vector<std::string_view> marks(spans.size());
  std::vector<size_t> open;
  const auto* unused = std::begin(kMarks);
  for (size_t i = 0; i < spans.size(); ++i) {
    if (spans[i].kind == Span::kOpen) open.push_back(i);
    if (spans[i].kind != Span::kClose || open.empty()) continue;
    unused = std::find_if(unused, std::end(kMarks), [&](const auto& pair) {
      const std::string both = std::string(pair[0]).append(pair[1]);
      return own_.find_first_of(both) == std::string::npos && is_usable(both);
    });
    if (unused == std::end(kMarks)) break;
    std::tie(marks[open.back()], marks[i]) = std::pair((*unused)[0], (*unused)[1]);
    open.pop_back();
    ++unused;
  }
  return marks;
}

/// "two" may become "2". Which digits "twenty-five" or "fünfundzwanzig" may become, no list says.
void StandIns::allow_spelled_numbers() {
  constexpr size_t kLeastCompoundLength = 11;
  free_numbers_ = from_.language.numerals.empty();
  for (const std::string_view word : split_words(shown_)) {
    const std::optional<std::string_view> value = from_.language.numerals.value(fold(word));
    if (!value) continue;
    free_numbers_ |=
        (value->size() > 1 && (*value)[0] != '1') || value->size() > 2 || word.size() >= kLeastCompoundLength;
    slots_.push_back({.key = std::string(*value), .optional = true});
  }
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

size_t StandIns::count() const { return std::ranges::count(slots_, false, &Slot::optional) + terms_.size(); }

std::string StandIns::add(Span span, std::string_view mark) {
  static const Pattern date(R"((?: [0-9]{1,4} ([-./]) [0-9]{1,2} \1 [0-9]{0,4} | [0-9]{2} / [0-9]{2} ) $)");
  std::string shown;
  if (!mark.empty()) {
    shown = spaced(std::string(mark), span.kind);
    slots_.push_back({std::string(mark), std::move(span)});
    return shown;
  } else if (span.kind == Span::kTerm && from_.vocabulary.can_write(span.target) &&
             to_.vocabulary.can_write(span.target) && !atoms().find(span.target)) {
    // Shown the term itself, a model gets its place and its gender right. A plural it must see in the source's word.
    terms_.push_back(span.target);
    return span.inflected && !atoms().find(span.source) ? span.source : span.target;
  } else if (span.kind == Span::kTime) {
    shown = span.target;
  } else if (span.kind == Span::kNumber || span.kind == Span::kAmount) {
    shown = unused_number();
    if (span.kind == Span::kNumber && date.at(span.source) && span.source == span.target) shown += ".10.2015";
  } else {
    span.kind = Span::kThing;
    shown = unused_letter();
    letters_ += shown;
    if (shown.empty()) shown = unused_number();
  }
  // In a compound, a link or a code would be another one.
  static const Pattern name(R"([\p{L}\h]++ $ | \p{Lu}++ - \p{Lu}++ $)");
  static const Pattern hyphenated(with_markers("- [{markers}] | [{markers}] -"));
  const bool stands_alone = span.kind == Span::kThing && !name.at(span.target) && !hyphenated.find(own_);
  slots_.push_back({key_of(atoms().at(shown).value()), span, stands_alone});
  return span.kind == Span::kAmount && is_usable(std::string(kEuro)) ? as_amount(shown, from_.language) : shown;
}

bool StandIns::is_usable(const std::string& stand_in) const {
  return from_.vocabulary.can_write(stand_in) && to_.vocabulary.can_write(stand_in);
}

std::string StandIns::unused_letter() const {
  std::string taken = letters_;
  for (auto atom = atoms().find(own_); atom; atom = atoms().find(own_, atom->end()))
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
    const auto is_taken = [&](const Slot& slot) { return slot.key.starts_with(digits); };
    if (own_.find(digits) == std::string::npos && std::ranges::none_of(slots_, is_taken)) return digits;
  }
}

const StandIns::Slot* StandIns::fill(const Pattern::Match& atom, std::vector<bool>& filled) const {
  const std::string key = key_of(atom);
  const bool has_minutes = atom[0].size() > key.size() + 1;
  std::optional<size_t> found;
  for (size_t i = 0; i < slots_.size(); ++i) {
    if (filled[i] || slots_[i].key != key) continue;
    // "5" and "5:00" have one key.
    const auto fits = [&](size_t slot) { return (slots_[slot].span.kind == Span::kTime) == has_minutes; };
    if (!found || (fits(i) && !fits(*found))) found = i;
  }
  if (!found) return nullptr;
  filled[*found] = true;
  return &slots_[*found];
}

/// Whether the model may write an atom that fills no slot.
bool StandIns::is_free(const Pattern::Match& atom) const {
  if (!atom[kMark].empty()) return atom[0] != "*" && std::ranges::count(slots_, key_of(atom), &Slot::key) == 0;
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

/// Markup closes after it has opened, and holds some text.
bool StandIns::can_close(const Slot& slot, const std::vector<bool>& filled, std::string_view before) const {
  const auto* pair = std::ranges::find(kMarks, slot.key, [](const auto& marks) { return marks[1]; });
  const size_t opening = std::ranges::find(slots_, (*pair)[0], &Slot::key) - slots_.begin();
  static const Pattern empty(R"([*"„“«(\[] \h*+ $)");
  return filled[opening] && !empty.find(before);
}

bool StandIns::may_have_one(std::string_view text) { return atoms().find(text).has_value(); }

bool StandIns::allows(std::string_view output, bool complete) const {
  std::vector<bool> filled(slots_.size());
  for (auto atom = atoms().find(output); atom; atom = atoms().find(output, atom->end())) {
    const std::string_view rest = output.substr(atom->end());
    const Slot* slot = fill(*atom, filled);
    if (slot && slot->stands_alone && (rest.starts_with('-') || output.substr(0, atom->begin()).ends_with('-')))
      return false;
    if (slot && slot->span.kind == Span::kClose && !(*atom)[kMark].empty() &&
        !can_close(*slot, filled, output.substr(0, atom->begin())))
      return false;
    if (slot || is_free(*atom)) continue;
    // "Z" may still become "Zeit", and "1" may become "17".
    if (!complete && rest.empty() && !(*atom)[kLetter].empty()) return true;
    if (complete || (*atom)[kDigits].empty() || !(rest.empty() || rest == ":" || rest == ".")) return false;

    const std::string begun = with_colons(output.substr(atom->begin()));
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
    const auto spells = [&](std::string_view word) { return to_.language.numerals.value(fold(word)) == slots_[i].key; };
    if (filled[i] || slots_[i].optional ||
        (slots_[i].may_be_spelled && std::ranges::any_of(split_words(output), spells)))
      continue;
    std::string& text = missing.emplace_back(slots_[i].key);
    if (slots_[i].span.kind != Span::kTime) std::ranges::replace(text, ':', '.');
  }
  std::ranges::copy_if(terms_, std::back_inserter(missing),
                       [&](const std::string& term) { return !has_term(output, term); });
  return missing;
}

std::string StandIns::hide(std::string_view text, const std::vector<Span>& spans) const {
  const auto written = [&](const Slot& slot) {
    if (slot.span.kind == Span::kTime) return slot.span.target;
    if (slot.span.kind == Span::kOpen || slot.span.kind == Span::kClose) return spaced(slot.key, slot.span.kind);
    if (slot.span.kind == Span::kAmount && is_usable(std::string(kEuro))) return as_amount(slot.key, to_.language);
    return replaced(slot.key, ":", ".");
  };
  std::vector<const Slot*> open;
  for (const Slot& slot : slots_) {
    if (!slot.span.target.empty()) open.push_back(&slot);
  }
  size_t next = 0;
  std::string hidden = any_marker().replace(text, [&](const Pattern::Match&) {
    const Span& span = spans[next++];
    const auto slot = std::ranges::find_if(open, [&](const Slot* one) { return is_translation_of(span, one->span); });
    if (slot == open.end()) return span.source;
    std::string stand_in = written(**slot);
    open.erase(slot);
    return stand_in;
  });
  // What is a span in one language, such as a name, need not look like one in the other.
  for (const Slot* slot : open) {
    const size_t at = hidden.find(slot->span.target);
    if (at != std::string::npos) hidden.replace(at, slot->span.target.size(), written(*slot));
  }
  return hidden;
}

std::string StandIns::restore(std::string_view written) const {
  // A model that writes bytes can write half a character, or a marker.
  static const Pattern stray(with_markers(R"([{markers}\x{FFFD}])"));
  std::string output = stray.substitute(written, "");
  for (const std::string& term : terms_) {
    for (const std::string& other_case : {capitalise(term), fold(term)})
      output = replaced(output, ' ' + other_case, ' ' + term);
  }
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

  // What the model added to a stand-in goes with it: its euro, an ordinal's ending, and the spaces inside markup.
  static const Pattern euro(with_markers(R"(
      (?: € | EUR ) \h? ({amount}) (?: \h? (?&euro) )? | ({amount}) [-\h]? (?<euro> (?: € | (?i: eur (?: os? )? ) \b ) ) | \h? € (?! \h? {amount} ))"));
  static const Pattern added(with_markers(R"(
      (?| ({open}) \h++ | \h++ ({close}) | ({number}) (?: (?: th | st | nd | rd | e ) \b | \. (?= \h \p{L} ) ) ))"));
  const auto is_amount = [](const Span& span) { return span.kind == Span::kAmount; };
  if (std::ranges::any_of(masked.spans, is_amount)) masked.text = euro.substitute(masked.text, "${1:+$1}${2:+$2}");
  masked.text = added.substitute(masked.text, "$1");
  static const Pattern crowded(with_markers(R"((?<= \p{Latin} ) {open} | (?<= {close} ) \p{Latin})"));
  masked.text = crowded.substitute(masked.text, " $0");

  size_t at = 0;
  for (Span& span : masked.spans) at = (span.at = any_marker().find(masked.text, at).value().begin()) + kMarkerBytes;
  return masked.with(&Span::target);
}

}  // namespace sotto

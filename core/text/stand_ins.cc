// What a model may write, and what it still has to.
#include "core/text/stand_ins.h"

#include <algorithm>
#include <optional>

#include "core/text/atoms.h"
#include "core/text/markup.h"
#include "core/text/terms.h"
#include "core/text/words.h"

namespace sotto {

size_t StandIns::count() const {
  return std::ranges::count(plan_.stand_ins, false, &StandIn::optional) + plan_.terms.size();
}

const StandIn* StandIns::place(const Pattern::Match& atom, Places& places) const {
  const std::string key = key_of(atom);
  // "5" and "5:00" have one key.
  const bool has_minutes = atom[0].size() > key.size() + 1;
  const auto fits = [&](size_t i) { return (plan_.stand_ins[i].span.kind == Span::kTime) == has_minutes; };
  std::optional<size_t> found;
  for (size_t i = 0; i < places.size(); ++i) {
    if (places[i] == kNowhere && plan_.stand_ins[i].key == key && (!found || (fits(i) && !fits(*found)))) found = i;
  }
  if (!found) return nullptr;
  places[*found] = atom.begin();
  return &plan_.stand_ins[*found];
}

/// Whether the model may write an atom that is none of the stand-ins.
bool StandIns::is_free(const Pattern::Match& atom) const {
  const std::string key = key_of(atom);
  if (!atom[kAtomMark].empty()) return key != "*" && std::ranges::count(plan_.stand_ins, key, &StandIn::key) == 0;
  if (!atom[kAtomLetter].empty()) return key.find_first_of(plan_.letters) == std::string::npos;
  if (!atom[kAtomDigits].empty()) {
    return plan_.free_numbers && std::ranges::none_of(plan_.stand_ins, [&](const StandIn& one) {
             return !one.span.target.empty() && key.find(one.key) != std::string::npos;
           });
  }
  const auto is_amount = [](const StandIn& one) { return one.span.kind == Span::kAmount; };
  return key == kEuro || std::ranges::none_of(plan_.stand_ins, is_amount);
}

/// "1" may still become "17".
bool StandIns::may_grow_into_number(std::string_view begun, const Places& places) const {
  const std::string start = with_colons(begun);
  for (size_t i = 0; i < places.size(); ++i) {
    const std::string& key = plan_.stand_ins[i].key;
    const std::string longest = key.find(':') == std::string::npos ? key + ":00" : key;
    if (places[i] == kNowhere && (longest.starts_with(start) || ('0' + longest).starts_with(start))) return true;
  }
  return false;
}

bool StandIns::has_markup_in_order(const Places& places) const {
  std::vector<MarkupPlace> markup;
  for (size_t i = 0; i < places.size(); ++i) {
    if (plan_.stand_ins[i].is_markup) markup.push_back({plan_.stand_ins[i].span.pair, places[i]});
  }
  return keeps_nesting(markup);
}

/// A mark closes after it has opened, and holds some text.
bool StandIns::can_close(const StandIn& closing, const Places& places, std::string_view before) const {
  static const Pattern text(R"(. \h*+ \H)");
  const auto opening = std::ranges::find(plan_.stand_ins, closing.span.pair, [](auto& one) { return one.span.pair; });
  const size_t at = places[opening - plan_.stand_ins.begin()];
  return at != kNowhere && text.at(before, at);
}

bool StandIns::may_have_one(std::string_view text) { return atoms().find(text).has_value(); }

bool StandIns::allows(std::string_view output, bool complete) const {
  Places places = no_places();
  for (auto atom = atoms().find(output); atom; atom = atoms().find(output, atom->end())) {
    const std::string_view before = output.substr(0, atom->begin());
    const std::string_view rest = output.substr(atom->end());
    const StandIn* stand_in = place(*atom, places);
    if (stand_in) {
      if (stand_in->stands_alone && (rest.starts_with('-') || before.ends_with('-'))) return false;
      if (stand_in->is_markup && !has_markup_in_order(places)) return false;
      if (stand_in->span.kind == Span::kClose && !(*atom)[kAtomMark].empty() && !can_close(*stand_in, places, before))
        return false;
    } else if (!is_free(*atom)) {
      if (complete || !(rest.empty() || rest == ":" || rest == ".")) return false;
      // "Z" may still become "Zeit".
      if (!(*atom)[kAtomLetter].empty()) return rest.empty();
      return !(*atom)[kAtomDigits].empty() && may_grow_into_number(output.substr(atom->begin()), places);
    }
  }
  return true;
}

std::vector<std::string> StandIns::missing(std::string_view output) const {
  Places places = no_places();
  for (auto atom = atoms().find(output); atom; atom = atoms().find(output, atom->end())) place(*atom, places);
  std::vector<std::string> missing;
  for (size_t i = 0; i < places.size(); ++i) {
    const StandIn& stand_in = plan_.stand_ins[i];
    const auto spells = [&](std::string_view word) { return language_->numerals.value(fold(word)) == stand_in.key; };
    if (places[i] != kNowhere || stand_in.optional) continue;
    if (stand_in.may_be_spelled && std::ranges::any_of(split_words(output), spells)) continue;
    std::string& text = missing.emplace_back(stand_in.key);
    if (stand_in.span.kind != Span::kTime) std::ranges::replace(text, ':', '.');
  }
  std::ranges::copy_if(plan_.terms, std::back_inserter(missing),
                       [&](const std::string& term) { return !has_term(output, term); });
  return missing;
}

}  // namespace sotto

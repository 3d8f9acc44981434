// From a translation to its stand-ins, and back.
#include <algorithm>

#include "core/text/atoms.h"
#include "core/text/stand_ins.h"
#include "core/text/words.h"

namespace sotto {

std::string StandIns::hide(std::string_view text, const std::vector<Span>& spans) const {
  const auto written = [&](const StandIn& stand_in) {
    if (stand_in.span.kind == Span::kTime) return stand_in.span.target;
    if (stand_in.span.is_markup()) return spaced(stand_in.key, stand_in.span.kind);
    if (stand_in.span.kind == Span::kAmount && plan_.has_euro) return as_amount(stand_in.key, *language_);
    return replaced(stand_in.key, ":", ".");
  };
  std::vector<const StandIn*> open;
  for (const StandIn& stand_in : plan_.stand_ins) {
    if (!stand_in.span.target.empty()) open.push_back(&stand_in);
  }
  size_t next = 0;
  std::string hidden = any_marker().replace(text, [&](const Pattern::Match&) {
    const Span& span = spans[next++];
    const auto stand_in =
        std::ranges::find_if(open, [&](const StandIn* one) { return is_translation_of(span, one->span); });
    if (stand_in == open.end()) return span.source;
    std::string shown = written(**stand_in);
    open.erase(stand_in);
    return shown;
  });
  // What is a span in one language, such as a name, need not look like one in the other.
  for (const StandIn* stand_in : open) {
    const size_t at = hidden.find(stand_in->span.target);
    if (at != std::string::npos) hidden.replace(at, stand_in->span.target.size(), written(*stand_in));
  }
  return hidden;
}

std::string StandIns::restore(std::string_view written) const {
  // A model that writes bytes can write half a character, or a marker.
  static const Pattern stray(with_markers(R"([{markers}\x{FFFD}])"));
  std::string output = stray.substitute(written, "");
  for (const std::string& term : plan_.terms) {
    for (const std::string& other_case : {capitalise(term), fold(term)})
      output = replaced(output, ' ' + other_case, ' ' + term);
  }
  if (plan_.stand_ins.empty()) return output;
  Masked masked;
  Places places = no_places();
  size_t done = 0;
  for (auto atom = atoms().find(output); atom; atom = atoms().find(output, atom->end())) {
    const StandIn* stand_in = place(*atom, places);
    if (!stand_in || stand_in->span.target.empty()) continue;
    masked.text.append(output, done, atom->begin() - done);
    masked.append(stand_in->span);
    done = atom->end();
  }
  masked.text.append(output, done);

  // What the model added to a stand-in goes with it: its euro, an ordinal's ending, and the spaces inside markup.
  static const Pattern euro(with_markers(R"(
      (?: € | EUR ) \h? ({amount}) (?: \h? (?&euro) )? | ({amount}) [-\h]? (?<euro> (?: € | (?i: eur (?: os? )? ) \b ) ) | \h? € (?! \h? {amount} ))"));
  static const Pattern added(with_markers(R"(
      (?| ({open}) \h++ | (?<! \h ) \h*+ ({close}) (?: \h++ (?= [.,] (?! \S ) ) )?
        | ({number}) (?: (?: th | st | nd | rd | e ) \b | \. (?= \h \p{L} ) ) ))"));
  const auto is_amount = [](const Span& span) { return span.kind == Span::kAmount; };
  if (std::ranges::any_of(masked.spans, is_amount)) masked.text = euro.substitute(masked.text, "${1:+$1}${2:+$2}");
  masked.text = added.substitute(masked.text, "$1");
  static const Pattern crowded(with_markers(R"((?<= \p{Latin} ) {open} | (?<= {close} ) \p{Latin})"));
  // Markup that the model left out is added where it disturbs least, which is often around the final mark alone.
  static const Pattern around_signs(
      with_markers(R"(([\p{L}\p{M}\p{N}]++) (*SKIP) \h*+ ({open}++) (?= [\h\p{P}]*+ {close} ))"));
  if (plan_.marks_hold_words) masked.text = around_signs.substitute(masked.text, "$2$1");
  static const Pattern before_comma(with_markers(R"(\h? ({open}++) , \h)"));
  masked.text = before_comma.substitute(masked.text, ", $1");
  masked.text = crowded.substitute(masked.text, " $0");

  size_t at = 0;
  for (Span& span : masked.spans) at = (span.at = any_marker().find(masked.text, at).value().begin()) + kMarkerBytes;
  return masked.with(&Span::target);
}

}  // namespace sotto

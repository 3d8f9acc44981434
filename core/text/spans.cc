#include "core/text/spans.h"

#include <algorithm>

#include "core/text/markup.h"
#include "core/text/numbers.h"
#include "core/text/pattern.h"
#include "core/text/words.h"

namespace sotto {
namespace {

/// No word of a language with spaces is longer, even when it is stretched.
constexpr size_t kMaxWordLength = 64;
/// How many words after "code" a word in capitals is taken for one.
constexpr size_t kCodeReach = 3;

struct Shape {
  Span::Kind kind;
  Pattern pattern;
};

/// What is known by its shape alone. The first that fits wins. A repeat that can fail is bounded, to keep time linear.
std::optional<Span> shape_at(std::string_view text, size_t place) {
  static const Shape shapes[] = {
      // Code.
      {Span::kThing, Pattern(R"(``` (?s: .{1,20000}? ) ``` | `` \V{1,1000}? `` | ` [^`\v]{1,1000}+ `)")},
      // A link, without the punctuation after it. Endings that are also words count only before a path.
      {Span::kThing, Pattern(R"(
          (?i: [a-z][a-z0-9+]{1,15}+ :// | www\. | mailto: | tel: (?= [+0-9] )
             | (?: [\p{Latin}0-9] [\p{Latin}0-9_-]{0,62}+ \. ){1,8} (?: [a-z]{2,12}+ (?= / \w )
                 | (?: com | org | net | info | shop | store | app | io | co | eu | uk | de | fr | nl | ch | pl | br
                     | example | pdf | jpe?g | png | gif | heic | docx? | xlsx? | csv | txt | zip | html? ) (?! [\w@] ) ) )
          (?: [.,;:!?'*]*+ (?: [^\s<>"()\[\]`“”‘’«»。、，！？）」.,;:!?'*] | [(\[] [^\s()\[\]]{0,200}+ [)\]] ) )*+)")},
      // An e-mail address.
      {Span::kThing,
       Pattern(R"([\p{Latin}0-9] [\p{Latin}0-9_.+'%-]{0,63}+ @ [\p{Latin}0-9-]++ (?: \. [\p{Latin}0-9-]++ )*+)")},
      // A placeholder, a handle, a hashtag or an entity.
      {Span::kThing, Pattern(R"(
            [$%\#]? \{ (?: [^{}\v]{1,100}+ | \{ [^{}\v]{0,100}+ \} ){1,8}+ \} | \[\[ [^\]\v]{1,100}+ \]\]
          | \[ [A-Z][A-Z0-9_\x20]{0,40}+ \] (?! \( ) | (?<! [0-9] ) % (?: \w{1,40}+ % | (?: [0-9]\$ | \( \w{1,40}+ \) )? [sd] \b )
          | (?<! \p{L} ) (?: [@\#] | \$ (?= [A-Za-z_] ) ) \w++ (?: [-./] \w++ )*+ \#? | & \#? \w{2,8}+ ;)")},
      {Span::kEmoji, Pattern(R"(
            (?: (?= [0-9\#*] \x{FE0F}? \x{20E3} | (?! [©®™↔] (?! \x{FE0F} ) ) [\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}] ) \X )++
          | (?: [:;=] ['-]? (?: [)(]++ | (?<! \S. ) [DPpO/|*]++ ) | </?3++ | \^_?\^ | [xX]D++ | -_- | : [a-z_]{2,32}+ :
              | ¯\\_\(ツ\)_/¯ ) (?! [\p{L}\p{N}] ))")},
      {Span::kDivider,
       Pattern(
           R"([→⇒⟶➜↔] | (?i: </? (?: br | p | div | li | [uo]l | h[1-6] ) \h? /? > ) | [-=]{1,2} > | (?<= \h ) [>|›] (?= \h \D ))")},
      {Span::kClose, Pattern(R"(
          </ [A-Za-z][\w-]{0,40}+ > | \] \( (?: [^\s()]++ | \( [^\s()]{0,200}+ \) ){1,20}+ \)
          | (?<= [^\s(] ) (?: [*_]{1,3}+ | ~~ ) (?! [\p{L}\p{N}] ))")},
      {Span::kOpen, Pattern(R"(
          < [A-Za-z][\w-]{0,40}+ (?: \h [^<>\v]{0,1000}+ | / )? > | !? \[ (?= [^\]\v]{1,300}+ \] \( )
          | (?<! [\p{L}\p{N}] ) (?: [*_]{1,3}+ | ~~ ) (?= \S ))")},
      // An IBAN, or a tracking number in groups.
      {Span::kThing, Pattern(R"(
            (?i: [A-Z]{2} [0-9]{2} (?= \h? \w{4} \h? [0-9]{4} ) )
            (?: \h? (?: [A-Z0-9]{4} | (?= [a-z]{0,3} [0-9] ) [a-z0-9]{4} ) ){2,7}+ (?: \h? (?= [A-Z]{0,2} [0-9] ) [A-Z0-9]{1,3} )? \b
          | (?= [A-Z]{1,4} \h? [0-9]{2,}+ \h [0-9]{2} | 1Z \h ) [A-Z0-9]++ (?: \h (?: [A-Z]{0,3} [0-9] [A-Z0-9]*+ | [A-Z]{2,3} ) \b ){2,8}+)")},
  };
  for (const auto& [kind, pattern] : shapes) {
    if (const auto match = pattern.at(text, place)) return Span::kept(kind, (*match)[0]);
  }
  return std::nullopt;
}

/// An order or article number, or a phone number. "3rd", "30-day" and "2weeks" are words.
std::optional<Span> identifier_at(std::string_view text, size_t place, const Language& language) {
  static const Pattern phone(R"(
      (?= (?: [-+()./\h]{0,3}+ [0-9] ){7} ) (?= [+(] | [0-9/-]++ \h ) (?! [0-9]{4} - [0-9]{2} - [0-9]{2} \h )
      \+? (?: \( (?= \+? [0-9]{1,5} \) ) \+? )? [0-9]++ (?: (?: \) [-\h]? | \h? \( | \h [-/] \h | [-./\h] ) [0-9]++ (?! [:,] [0-9] | \p{L} ) )++)");
  static const Pattern joined(
      R"([\p{Latin}\p{Nd}]++ (?: (?: _++ | [-－/] | (?<= \p{Nd} ) \. (?= \p{Nd} ) ) [\p{Latin}\p{Nd}]++ ){0,24}+)");
  static const Pattern code(R"(_ | \p{Nd} \P{L}? \p{L} | \p{L} \P{L}? \p{Nd} | ^ \p{Lu}{2,}+ (?: - \p{Lu}++ )++ $)");
  static const Pattern count_and_word(
      R"([0-9]{1,4}+ (?: - [0-9]{1,2}+ )? (?: (?: - \p{L} | \p{Ll}{2} ) \p{Ll}{2,}+ (?: - \p{L}++ )*+ | (\p{L}++) ) $)");

  auto match = phone.at(text, place);
  if (!match) {
    match = joined.at(text, place);
    if (!match || !code.find((*match)[0])) return std::nullopt;
    const auto word = count_and_word.at((*match)[0]);
    if (word && ((*word)[1].empty() || language.ordinal_endings.contains(fold((*word)[1])))) return std::nullopt;
  }
  return Span::kept(Span::kThing, (*match)[0]);
}

class Masker {
 public:
  Masker(std::string_view text, const SpanRules& rules)
      : text_(text), rules_(rules), all_readable_(!rules.vocabulary || rules.vocabulary->can_write(text)) {}

  Masked run() && {
    // A word in group 1, in Latin letters or in others. Else one character, or digits that no rule wanted.
    static const Pattern token(R"(
        ( \p{Latin} [\p{Latin}\p{M}]*+ (?: ['’´] \p{Latin}++ )*+ | \p{L} (?: (?! \p{Latin} ) [\p{L}\p{M}] )*+ ) | [0-9]++ | (?s: . ))");
    while (place_ < text_.size()) {
      if (text_[place_] == ' ') {
        copy(" ");
        continue;
      }
      const Pattern::Match next = token.at(text_, place_).value();
      if (auto span = span_here()) {
        take(std::move(*span));
      } else if (next[1].empty()) {
        read_sign(next[0]);
      } else {
        read_word(next[1]);
      }
    }
    return with_paired_markup(std::move(masked_));
  }

 private:
  std::optional<Span> span_here() const {
    // Most tokens are a plain word, or a mark before a space, and no rule needs to be tried.
    static const Pattern plain(
        R"((?: \p{L} \p{Ll}++ | \p{Ll} ) (?= [.,?!]? (?: \s | $ ) ) (?<! (?i: \b eur | \b usd | \b gbp | \b chf ) | zł | Kč ) | [.,?!] (?= \s | $ ))");
    std::optional<Span> span;
    if (!plain.at(text_, place_)) {
      span = shape_at(text_, place_);
      if (!span) span = quantity_at(text_, place_, rules_.from, rules_.to);
      if (!span) span = identifier_at(text_, place_, rules_.from);
      if (!span) span = number_at(text_, place_, rules_.from, rules_.to);
    }
    for (const Terms* terms : rules_.terms) {
      auto term = terms->at(text_, place_, rules_.from, rules_.vocabulary);
      if (term && (!span || term->source.size() >= span->source.size())) span = std::move(term);
    }
    return span;
  }

  void read_sign(std::string_view sign) {
    static const Pattern ordinary(R"([\p{P}0-9+=] (?<! [_*\\{}] ))");
    // These are made plain before a model sees them, or lie between sentences.
    static const Pattern layout(
        R"([\s‘’´“”„«»¿¡–—…，。！？：；（）] | (?<! \V ) (?: [*•>] | \#{1,6} ) \h | (?<= \h\h ) [*•] \h)");
    if (const auto match = layout.at(text_, place_)) return copy((*match)[0]);
    if (ordinary.at(sign) && can_read(sign)) return copy(sign);
    take(Span::kept(Span::kThing, sign));
  }

  void read_word(std::string_view word) {
    static const Pattern latin(R"(\p{Latin})");
    const std::string normal(rules_.vocabulary && !is_ascii(word) ? rules_.vocabulary->normalize(word) : word);
    const std::string folded = fold(normal);
    const bool is_foreign = rules_.from.latin && !latin.at(word);
    const bool is_overlong = rules_.from.spaces && count_characters(word) > kMaxWordLength;
    const bool is_code = is_code_in_capitals(word, folded);
    words_since_code_ = rules_.from.code_words.contains(folded) && has_lower(word) ? 0 : words_since_code_ + 1;

    if (!is_foreign && !is_overlong && !is_code && !normal.empty()) {
      if (can_read(normal)) return copy(word, normal);
      // T5 has "ä" and no "Ä". Only the language's own letters are changed so, since "Éowyn" is a name.
      if (can_read(folded) && has_only_own_letters(folded)) return copy(word, folded);
      if (!rules_.from.spaces) return read_characters(word);
    }
    take(Span::kept(Span::kThing, word));
  }

  /// A word in a script without spaces can be a whole clause, so only its unreadable characters are spans.
  void read_characters(std::string_view word) {
    static const Pattern character(R"(\X)");
    for (auto match = character.find(word); match; match = character.find(word, match->end())) {
      const std::string_view one = (*match)[0];
      can_read(one) ? copy(one) : take(Span::kept(Span::kThing, one));
    }
  }

  /// "FREESHIP" and "XL" among ordinary words are codes. "NOT" is emphasis, and several in a row are shouting.
  bool is_code_in_capitals(std::string_view word, const std::string& folded) const {
    static const Pattern alone(
        R"((?<! \p{Lu}{2} \W | \p{Lu}{2} \W{2} | \b \p{Lu} \h ) \p{Lu}{2,}+ \b (?! ['’] | \W{1,2} \p{Lu}++ \b ))");
    if (word.size() < 2 || word[1] >= 'a' || has_lower(word) || !has_upper(word)) return false;
    if (rules_.from.common.contains(folded) || rules_.from.negations.contains(folded)) return false;
    if (words_since_code_ < kCodeReach) return true;
    return alone.at(text_, place_) && rules_.vocabulary && !rules_.vocabulary->knows(folded) &&
           !rules_.vocabulary->knows(capitalise(folded));
  }

  bool has_only_own_letters(std::string_view word) const {
    static const Pattern accented(R"([^\x00-\x7F])");
    for (auto letter = accented.find(word); letter; letter = accented.find(word, letter->end())) {
      if (std::ranges::count(rules_.from.letters, (*letter)[0]) == 0) return false;
    }
    return true;
  }

  bool can_read(std::string_view text) const { return all_readable_ || rules_.vocabulary->can_write(text); }

  void copy(std::string_view text) { copy(text, text); }
  void copy(std::string_view typed, std::string_view written) {
    masked_.text += written;
    place_ += typed.size();
  }

  /// Spans of one kind that touch become one, and so do things or emoji with a space between them.
  void take(Span span) {
    place_ += span.source.size();
    // The signs of "***" may have their partners in different places.
    if (span.is_markup() && (span.source[0] == '*' || span.source[0] == '_')) {
      for (const char sign : span.source) masked_.append(Span::kept(span.kind, {&sign, 1}));
      return;
    }
    if (!masked_.spans.empty()) {
      Span& last = masked_.spans.back();
      const std::string_view gap = std::string_view(masked_.text).substr(last.at + kMarkerBytes);
      const bool is_loose = span.kind == Span::kThing || span.kind == Span::kEmoji;
      if (last.kind == span.kind && span.kind != Span::kTerm && !span.is_markup() &&
          (gap.empty() || (is_loose && gap == " "))) {
        last.source.append(gap) += span.source;
        last.target.append(gap) += span.target;
        return masked_.text.resize(last.at + kMarkerBytes);
      }
    }
    masked_.append(std::move(span));
  }

  std::string_view text_;
  const SpanRules& rules_;
  bool all_readable_;
  Masked masked_;
  size_t place_ = 0;
  size_t words_since_code_ = kCodeReach;
};

}  // namespace

Masked mask(std::string_view text, const SpanRules& rules) { return Masker(text, rules).run(); }

}  // namespace sotto

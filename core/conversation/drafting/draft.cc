#include "core/conversation/drafting/draft.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/text/repeats.h"

namespace sotto {
namespace {

constexpr size_t kRunTokens = 3;
// Of the mean probability of a token.
constexpr float kUnsure = 0.45F;
constexpr float kDoubtful = 0.3F;

const Pattern& final_mark() {
  static const Pattern pattern(R"(\h? [.?!:;,…。？！] $)");
  return pattern;
}

}  // namespace

bool ends_with_mark(std::string_view sentence) { return final_mark().find(sentence).has_value(); }

int count_faults(const Attempt& attempt) {
  constexpr int kWorst = 9;
  return attempt.runaway ? kWorst
                         : std::popcount(attempt.warnings) + (attempt.copy || attempt.untranslated) +
                               attempt.lost_question + attempt.doubtful;
}

bool loses_more(const Attempt& attempt, const Attempt& other) {
  return attempt.runaway || attempt.untranslated || (attempt.warnings & ~other.warnings) != 0 ||
         (attempt.copy && !other.copy) || (attempt.lost_question && !other.lost_question);
}

Draft::Draft(Masked sentence, const DirectedModel& model, Tokens context, const Wording& wording)
    : model_(model),
      sentence_(std::move(sentence)),
      habits_(sentence_.text, model.from(), wording.recased),
      stand_ins_(habits_.plain(), sentence_.spans, model.from(), model.to()),
      marked_(wording.mark != 0 && !ends_with_mark(habits_.plain())),
      source_(model.source_tokens(marked_ ? stand_ins_.shown() + wording.mark : stand_ins_.shown())),
      context_(std::move(context)) {}

Tokens Draft::input() const {
  Tokens input = source_;
  input.insert(input.end(), context_.begin(), context_.end());
  return input;
}

size_t Draft::source_repeats() const { return most_repeats<Token>(source_, kRunTokens); }

void Draft::make_strict() { most_repeats_ = source_repeats(); }

bool Draft::is_source_word(std::string_view text) const {
  return lean_towards(model_.from().language, model_.to().language, text) > 0;
}

bool Draft::strictly_allows(std::span<const Token> longer) const {
  if (longer.size() > kRunTokens && count_runs(longer, longer.last(kRunTokens)) > most_repeats_) return false;
  if (longer.back() != model_.architecture().end_token && !is_boundary(longer.back())) return true;
  // A piece of a few letters is as likely to begin a word of the target language, so that word is judged at its end.
  const std::string piece = model_.to().vocabulary.piece(longer.back());
  const std::string before = text_of(longer.first(longer.size() - 1));
  return !(piece.size() > 3 && is_source_word(piece)) &&
         !is_source_word(std::string_view(before).substr(before.rfind(' ') + 1));
}

bool Draft::allows(std::span<const Token> tokens, Token next) const {
  const Vocabulary& vocabulary = model_.to().vocabulary;
  const bool ends = next == model_.architecture().end_token;
  // What is not text would be dropped from the middle of a word.
  const bool is_capital = vocabulary.is_unknown(next) && !model_.unknown_capital().empty() &&
                          (tokens.empty() || vocabulary.piece(tokens.back()) == " ");
  if (!ends && !is_capital && vocabulary.piece(next).empty()) return false;

  Tokens longer(tokens.begin(), tokens.end());
  longer.push_back(next);
  if (most_repeats_ > 0 && !strictly_allows(longer)) return false;
  // Stand-ins are checked once the next piece shows where they end, so the last two pieces matter too.
  std::string tail;
  for (const Token token : std::span(longer).last(std::min<size_t>(longer.size(), 3))) tail += vocabulary.piece(token);
  return !StandIns::may_have_one(tail) || stand_ins_.allows(text_of(longer), ends);
}

std::vector<Tokens> Draft::missing(std::span<const Token> tokens) const {
  std::vector<Tokens> phrases;
  if (stand_ins_.count() == 0) return phrases;
  for (const std::string& text : stand_ins_.missing(text_of(tokens))) {
    phrases.push_back(model_.to().vocabulary.encode(text));
  }
  return phrases;
}

bool Draft::is_boundary(Token token) const {
  static const Pattern boundary(R"([\x20.,;:!?)] | [\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}。，？！])");
  return boundary.at(model_.to().vocabulary.piece(token)).has_value();
}

size_t Draft::first_unwanted(std::span<const Token> tokens, const TextTest& is_unwanted) const {
  size_t place = is_unwanted(text_of(tokens)) ? 0 : tokens.size();
  while (place < tokens.size() && !is_unwanted(text_of(tokens.first(place + 1)))) ++place;
  return place;
}

size_t Draft::word_start(std::span<const Token> tokens, size_t place) const {
  while (place > 0 && !is_boundary(tokens[place])) --place;
  return place;
}

Attempt Draft::read(Hypothesis hypothesis) const {
  std::string output = text_of(hypothesis.tokens);
  const bool ended = !hypothesis.tokens.empty() && hypothesis.tokens.back() == model_.architecture().end_token;
  const float sureness = std::exp(hypothesis.mean_log_probability());
  Attempt attempt{.runaway = !ended || is_runaway(stand_ins_.shown(), output, sureness < kUnsure) ||
                             !stand_ins_.missing(output).empty()};
  attempt.doubtful = sureness < kDoubtful;
  attempt.copy = is_copy(stand_ins_.shown(), output);
  attempt.untranslated = lean_towards(model_.from().language, model_.to().language, output) >= (attempt.copy ? 1 : 2);
  static const Pattern question(R"([?？؟] | ; $)");  // Greek asks with a semicolon.
  attempt.lost_question = habits_.plain().ends_with('?') && !question.find(output);
  // A full stop that the writer did not set could be taken for the end of a link.
  static const Pattern last_thing(with_markers("{thing} $"));
  if (marked_ || (output.ends_with('.') && last_thing.find(sentence_.text)))
    output = final_mark().substitute(output, "");
  attempt.text = attempt.copy && !attempt.runaway ? sentence_.with(&Span::target)
                                                  : stand_ins_.restore(habits_.restore(std::move(output)));
  attempt.warnings = check_translation(sentence_, attempt.text, model_.from().language, model_.to().language);
  attempt.hypothesis = std::move(hypothesis);
  return attempt;
}

Tokens Draft::labels(const Masked& translation) const {
  const std::string text = stand_ins_.hide(Habits(translation.text, model_.to(), true).plain(), translation.spans);
  const bool is_allowed = stand_ins_.allows(text, true) && stand_ins_.missing(text).empty();
  Tokens labels = model_.target_tokens(text);
  const bool is_unwritable = std::ranges::any_of(labels, [&](Token t) { return model_.to().vocabulary.is_unknown(t); });
  return is_allowed && !is_unwritable && labels.size() <= length_limit(model_.architecture(), source_) ? labels
                                                                                                       : Tokens();
}

}  // namespace sotto

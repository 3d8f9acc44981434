#include "core/conversation/drafting/draft.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sotto {
namespace {

// Of the mean probability of a token.
constexpr float kUnsure = 0.45F;
constexpr float kDoubtful = 0.3F;

const Pattern& final_mark() {
  static const Pattern pattern(R"(\h? [.?!:;,…。？！] $)");
  return pattern;
}

}  // namespace

bool ends_with_mark(std::string_view sentence) { return final_mark().find(sentence).has_value(); }

Draft::Draft(Masked sentence, const DirectedModel& model, Tokens context, const Wording& wording)
    : model_(model),
      sentence_(std::move(sentence)),
      habits_(sentence_.text, model.from(), wording.recased),
      stand_ins_(habits_.plain(), sentence_.spans, model.from(), model.to()),
      marked_(wording.mark != 0 && !ends_with_mark(habits_.plain())),
      source_(model.source_tokens(marked_ ? stand_ins_.shown() + wording.mark : stand_ins_.shown())),
      context_(std::move(context)),
      shown_words_(folded_words(stand_ins_.shown())),
      checker_(sentence_, model.from().language, model.to().language) {}

Tokens Draft::input() const {
  Tokens input = source_;
  input.insert(input.end(), context_.begin(), context_.end());
  return input;
}

bool Draft::allows(std::span<const Token> tokens) const {
  // Stand-ins are checked once the next piece shows where they end, so the two pieces before it matter too.
  std::array<std::string, 3> pieces;  // The last first.
  const std::span<const Token> tail = tokens.last(std::min(tokens.size(), pieces.size()));
  if (std::ranges::all_of(tail, [&](Token token) { return model_.model().is_plain(token); })) return true;

  const Vocabulary& vocabulary = model_.to().vocabulary;
  for (size_t i = 0; i < tail.size(); ++i) pieces[i] = vocabulary.piece(tail.rbegin()[i]);
  const bool ends = tokens.back() == model_.architecture().end_token;

  // What is not text would be dropped from the middle of a word.
  const bool is_capital = vocabulary.is_unknown(tokens.back()) && !model_.unknown_capital().empty() &&
                          (tokens.size() == 1 || pieces[1] == " ");
  if (!ends && !is_capital && pieces[0].empty()) return false;
  return !StandIns::may_have_one(pieces[2] + pieces[1] + pieces[0]) || stand_ins_.allows(text_of(tokens), ends);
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

size_t Draft::word_start(std::span<const Token> tokens, size_t place) const {
  while (place > 0 && !is_boundary(tokens[place])) --place;
  return place;
}

std::string Draft::restore(std::string written) const {
  // A full stop that the writer did not set could be taken for the end of a link.
  static const Pattern last_thing(with_markers("{thing} $"));
  if (marked_ || (written.ends_with('.') && last_thing.find(sentence_.text))) {
    written = final_mark().substitute(written, "");
  }
  return stand_ins_.restore(habits_.restore(std::move(written)));
}

Attempt Draft::read(Hypothesis hypothesis) const {
  Attempt attempt{.written = text_of(hypothesis.tokens)};
  const FoldedWords words = folded_words(attempt.written);
  const bool ended = !hypothesis.tokens.empty() && hypothesis.tokens.back() == model_.architecture().end_token;
  const float sureness = std::exp(hypothesis.mean_log_probability());
  attempt.runaway =
      !ended || is_runaway(shown_words_, words, sureness < kUnsure) || !stand_ins_.missing(attempt.written).empty();
  attempt.doubtful = sureness < kDoubtful;
  attempt.copy = words == shown_words_;
  attempt.untranslated = lean_towards(model_.from().language, model_.to().language, words) >= (attempt.copy ? 1 : 2);
  static const Pattern question(R"([?？؟] | ; $)");  // Greek asks with a semicolon.
  attempt.lost_question = habits_.plain().ends_with('?') && !question.find(attempt.written);

  attempt.text = attempt.copy && !attempt.runaway ? sentence_.with(&Span::target) : restore(attempt.written);
  attempt.warnings = checker_.warnings_for(attempt.text);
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

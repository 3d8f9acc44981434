// One sentence as a model is shown it, the rules for what the model may write, and the reading of what it wrote.
#pragma once

#include <string>

#include "core/conversation/drafting/model.h"
#include "core/search/beam.h"
#include "core/text/checks.h"
#include "core/text/habits.h"
#include "core/text/stand_ins.h"

namespace sotto {

/// A finished translation of a sentence.
struct Attempt {
  std::string text;
  Hypothesis hypothesis;
  Warnings warnings = 0;
  bool runaway = false;        ///< Nobody should read it.
  bool copy = false;           ///< It has the source's words and no others.
  bool untranslated = false;   ///< It is in the source's language, so if it is a copy, not one of a name.
  bool lost_question = false;  ///< The source asks and it does not, so it has probably dropped a clause.
  bool doubtful = false;       ///< The model found it unlikely, as it does what it invents.
};

int count_faults(const Attempt& attempt);
/// Whether `attempt` is unfit to read, or loses something that `other` keeps.
bool loses_more(const Attempt& attempt, const Attempt& other);

/// How a sentence is shown to a model. Small models fail on one wording and do well on a neighbouring one.
struct Wording {
  char mark = 0;        ///< Is shown at the end of a sentence that has none.
  bool recased = true;  ///< A sentence in lower case gets its capitals.
};

using TextTest = std::function<bool(std::string_view text)>;

class Draft final : public Constraint {
 public:
  /// `model` must outlive this.
  Draft(Masked sentence, const DirectedModel& model, Tokens context, const Wording& wording = {});

  const DirectedModel& model() const { return model_; }
  const Masked& sentence() const { return sentence_; }
  /// The sentence with its stand-ins.
  const std::string& shown() const { return stand_ins_.shown(); }
  const Tokens& source() const { return source_; }
  const Tokens& context() const { return context_; }
  /// What the network reads: the source, then its context.
  Tokens input() const;
  size_t stand_in_count() const { return stand_ins_.count(); }
  /// How often the source's most frequent run of three tokens occurs.
  size_t source_repeats() const;

  /// From now on, search may not repeat itself more than the source does, nor write the source language's common words.
  void make_strict();

  bool allows(std::span<const Token> tokens, Token next) const override;
  std::vector<Tokens> missing(std::span<const Token> tokens) const override;
  bool is_boundary(Token token) const override;

  /// What the model wrote, with its stand-ins.
  std::string text_of(std::span<const Token> tokens) const {
    return model_.target_text(tokens, model_.unknown_capital());
  }
  /// The place of the token with which their text becomes unwanted, or their count.
  size_t first_unwanted(std::span<const Token> tokens, const TextTest& is_unwanted) const;
  /// Of the word that has the token at `place`.
  size_t word_start(std::span<const Token> tokens, size_t place) const;

  Attempt read(Hypothesis hypothesis) const;
  /// The other way: what the model must write for `translation` to be read. Empty if search would not allow it.
  Tokens labels(const Masked& translation) const;

 private:
  bool is_source_word(std::string_view text) const;
  bool strictly_allows(std::span<const Token> longer) const;

  const DirectedModel& model_;
  Masked sentence_;
  Habits habits_;
  StandIns stand_ins_;
  bool marked_;  ///< A mark was added for the model.
  Tokens source_;
  Tokens context_;
  size_t most_repeats_ = 0;  ///< Of a run of tokens. 0 unless it is strict.
};

bool ends_with_mark(std::string_view sentence);

}  // namespace sotto

// One sentence as a model is shown it, the rules for what the model may write, and the reading of what it wrote.
#pragma once

#include <string>

#include "core/conversation/drafting/attempt.h"
#include "core/conversation/drafting/model.h"
#include "core/text/habits.h"
#include "core/text/stand_ins.h"

namespace sotto {

/// How a sentence is shown to a model. Small models fail on one wording and do well on a neighbouring one.
struct Wording {
  char mark = 0;        ///< Is shown at the end of a sentence that has none.
  bool recased = true;  ///< A sentence in lower case gets its capitals.
};

class Draft final : public Constraint {
 public:
  /// `model` must outlive this.
  Draft(Masked sentence, const DirectedModel& model, Tokens context, const Wording& wording = {});

  const DirectedModel& model() const { return model_; }
  const Masked& sentence() const { return sentence_; }
  std::string typed() const { return sentence_.with(&Span::source); }
  /// The sentence with its stand-ins.
  const std::string& shown() const { return stand_ins_.shown(); }
  const Tokens& source() const { return source_; }
  const Tokens& context() const { return context_; }
  /// What the network reads: the source, then its context.
  Tokens input() const;
  size_t stand_in_count() const { return stand_ins_.count(); }

  bool allows(std::span<const Token> tokens) const override;
  std::vector<Tokens> missing(std::span<const Token> tokens) const override;
  bool is_boundary(Token token) const override;

  /// What the model wrote, with its stand-ins.
  std::string text_of(std::span<const Token> tokens) const {
    return model_.target_text(tokens, model_.unknown_capital());
  }
  /// Of the word that has the token at `place`.
  size_t word_start(std::span<const Token> tokens, size_t place) const;

  Attempt read(Hypothesis hypothesis) const;
  /// The other way: what the model must write for `translation` to be read. Empty if search would not allow it.
  Tokens labels(const Masked& translation) const;

 private:
  std::string restore(std::string written) const;

  const DirectedModel& model_;
  Masked sentence_;
  Habits habits_;
  StandIns stand_ins_;
  bool marked_;  ///< A mark was added for the model.
  Tokens source_;
  Tokens context_;
  FoldedWords shown_words_;
  Checker checker_;
};

bool ends_with_mark(std::string_view sentence);

}  // namespace sotto

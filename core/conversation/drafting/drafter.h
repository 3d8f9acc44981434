// Makes a message ready for one model: protects its spans, splits it into sentences, and drafts each with its context.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/conversation/context/glossary.h"
#include "core/conversation/drafting/draft.h"
#include "core/conversation/drafting/shown_context.h"

namespace sotto {

/// A sentence, and what stands between it and the one before.
struct Segment {
  std::string before;                  ///< White space, signs and spans, as the reader gets them.
  std::unique_ptr<Draft> draft = {};   ///< Null for what follows the last sentence.
  char missing_mark = 0;               ///< See Sentence. The translation gets it.
  std::vector<std::string> kept = {};  ///< Its names, codes and terms, which a second model must leave as they are.
};

class Drafter {
 public:
  /// `model` must outlive the drafts. Unless it `reaches_reader`, another model comes after it, and it is given no
  /// term, since that is in neither of its languages.
  Drafter(const DirectedModel& model, const Context& context, bool reaches_reader)
      : model_(model), context_(model, context), reaches_reader_(reaches_reader) {}

  /// Takes the message, or its next part.
  std::vector<Segment> split(std::string_view text, const TermLists& terms);
  /// All of the message as one segment, or none if it has no words. Throws LimitError.
  std::vector<Segment> whole(std::string_view text, const TermLists& terms) const;

 private:
  Masked protect(std::string_view text, const TermLists& terms) const;
  /// Null if the sentence is too much for the model.
  std::unique_ptr<Draft> draft(Masked sentence, char missing_mark) const;

  const DirectedModel& model_;
  ShownContext context_;
  bool reaches_reader_;
  bool has_begun_ = false;  ///< A sentence of the message was drafted, in this part or an earlier one.
};

}  // namespace sotto

// Chat is typed in ways that models have rarely read: in capitals or without, with stretched words and rows of marks.
// A sentence is made plain before a model sees it, and its translation gets the writer's tone back.
#pragma once

#include <string>
#include <string_view>

#include "core/text/side.h"

namespace sotto {

class Habits {
 public:
  /// Unless it is `recased`, a sentence in lower case stays so.
  Habits(std::string_view sentence, const Side& side, bool recased);

  /// The sentence for the model. It has the same markers, in the same order.
  const std::string& plain() const { return plain_; }
  /// With the writer's capitals and final marks.
  std::string restore(std::string translation) const;

 private:
  std::string plain_;
  bool shouted_ = false;
  std::string final_marks_;  ///< Such as "?!?". Empty unless there are several.
};

}  // namespace sotto

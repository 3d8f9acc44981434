// A finished translation of a sentence, and what is wrong with it.
#pragma once

#include <bit>
#include <string>

#include "core/search/hypothesis.h"
#include "core/text/checks.h"

namespace sotto {

struct Attempt {
  std::string text;  ///< As the reader would get it.
  Hypothesis hypothesis;
  std::string written = {};  ///< As the model wrote it, with stand-ins.
  Warnings warnings = 0;
  bool runaway = false;        ///< Nobody should read it.
  bool copy = false;           ///< It has the source's words and no others.
  bool untranslated = false;   ///< It is in the source's language, so if it is a copy, not one of a name.
  bool lost_question = false;  ///< The source asks and it does not, so it has probably dropped a clause.
  bool doubtful = false;       ///< The model found it unlikely, as it does what it invents.

  int faults() const {
    constexpr int kWorst = 9;
    return runaway ? kWorst : std::popcount(warnings) + (copy || untranslated) + lost_question + doubtful;
  }

  /// Whether it is unfit to read, or loses something that `other` keeps.
  bool loses_more_than(const Attempt& other) const {
    return runaway || untranslated || (warnings & ~other.warnings) != 0 || (copy && !other.copy) ||
           (lost_question && !other.lost_question);
  }
};

}  // namespace sotto

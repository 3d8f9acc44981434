// Chooses what a model is shown in place of each span.
//
// A model copies some things well: a capital letter as a name, a small number, a pair of asterisks. Each span becomes
// the one of these that plays its part in the sentence, so the words around it get the right grammar and the right
// order. A stand-in is never something that the sentence already has.
//
//   "Send <b>both</b> to a@b.example for $1,299.50"   is shown as   "Send * both * to X for €17"
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text/masked.h"
#include "core/text/side.h"

namespace sotto {

struct StandIn {
  std::string key;            ///< What the model must write: see `key_of`.
  Span span;                  ///< With no target, the stand-in is the user's own text, and stays as the model wrote it.
  bool stands_alone = false;  ///< No hyphen may join it to a word.
  bool may_be_spelled = false;  ///< "3rd" may become "dritte".
  bool optional = false;
  bool is_markup = false;  ///< Also if it is shown as a name, as a tag without a partner is.
};

struct StandInPlan {
  std::string shown;
  std::vector<StandIn> stand_ins;  ///< In the source's order, and then the optional ones.
  std::vector<std::string> terms;  ///< Are shown as they are, and required.
  std::string letters;             ///< Those that are stand-ins.
  bool has_euro = false;           ///< Amounts are shown with one.
  bool free_numbers = false;     ///< The source may spell out a long number, so the output may have digits of its own.
  bool marks_hold_words = true;  ///< No pair of markup is around signs alone.
};

/// `text` has a marker for each of `spans`.
StandInPlan plan_stand_ins(std::string_view text, const std::vector<Span>& spans, const Side& from, const Side& to);

}  // namespace sotto

// What a model is shown in place of each span, and the way back.
//
// A model copies some things well: a capital letter as a name, a small number, a pair of asterisks. Each span becomes
// the one of these that plays its part in the sentence, so the words around it get the right grammar and the right
// order.
//
//   "Send <b>both</b> to a@b.example for $1,299.50"   is shown as   "Send * both * to X for €17"
//
// A stand-in is never something that the sentence already has. Search asks `allows` and `missing`, so that each one is
// written exactly once, and with them every number that the model was shown as it is.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text/masked.h"
#include "core/text/pattern.h"
#include "core/text/side.h"

namespace sotto {

/// A sentence with more spans and numbers than this has to be split.
inline constexpr size_t kMaxStandIns = 10;

class StandIns {
 public:
  /// `text` has a marker for each of `spans`.
  StandIns(std::string_view text, const std::vector<Span>& spans, const Side& from, const Side& to);

  const std::string& shown() const { return shown_; }
  size_t count() const;

  /// If `text` cannot have a stand-in, adding it to an output cannot change what `allows` says.
  static bool may_have_one(std::string_view text);
  /// Whether `output` has no stand-in twice, and no number or currency of its own. Unless it is `complete`, it may end
  /// in the middle of a stand-in.
  bool allows(std::string_view output, bool complete) const;
  /// The stand-ins and terms that `output` lacks, in the source's order.
  std::vector<std::string> missing(std::string_view output) const;

  /// A translation as the model would write it. `text` has a marker for each of `spans`.
  std::string hide(std::string_view text, const std::vector<Span>& spans) const;
  /// Puts each span in the place of its stand-in.
  std::string restore(std::string_view written) const;

 private:
  struct Slot {
    std::string key;  ///< What the model must write: see `key_of`.
    Span span;        ///< With no target, the stand-in is the user's own text, and stays as the model wrote it.
    bool stands_alone = false;    ///< No hyphen may join it to a word.
    bool may_be_spelled = false;  ///< "3rd" may become "dritte".
    bool optional = false;
  };
  void require_months();
  void allow_spelled_numbers();
  std::vector<std::string_view> choose_marks(const std::vector<Span>& spans) const;
  std::string add(Span span, std::string_view mark);
  std::string unused_letter() const;
  std::string unused_number() const;
  bool is_usable(const std::string& stand_in) const;
  /// Marks the first free slot that `atom` fills, and returns it.
  const Slot* fill(const Pattern::Match& atom, std::vector<bool>& filled) const;
  bool can_close(const Slot& slot, const std::vector<bool>& filled, std::string_view before) const;
  bool is_free(const Pattern::Match& atom) const;

  Side from_;
  Side to_;
  std::string own_;  ///< The sentence and its times, which no stand-in may be taken for.
  std::string shown_;
  std::vector<Slot> slots_;
  std::vector<std::string> terms_;
  std::string letters_;        ///< Those that are stand-ins.
  bool free_numbers_ = false;  ///< The source may spell out a long number, so the output may have digits of its own.
};

}  // namespace sotto

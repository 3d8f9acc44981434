// Holds a model to the stand-ins that it was shown, and puts the spans back.
//
// Search asks `allows` and `missing`, so that each stand-in is written exactly once, and with them every number that
// the model was shown as it is.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text/stand_in_plan.h"

namespace sotto {

/// A sentence with more spans and numbers than this has to be split.
inline constexpr size_t kMaxStandIns = 10;

class StandIns {
 public:
  /// `text` has a marker for each of `spans`.
  StandIns(std::string_view text, const std::vector<Span>& spans, const Side& from, const Side& to)
      : plan_(plan_stand_ins(text, spans, from, to)), language_(&to.language) {}

  const std::string& shown() const { return plan_.shown; }
  size_t count() const;

  /// If `text` cannot have a stand-in, adding it to an output cannot change what `allows` says.
  static bool may_have_one(std::string_view text);
  /// Whether `output` has no stand-in twice, no number or currency of its own, and its markup nested as in the source.
  /// Unless it is `complete`, it may end in the middle of a stand-in.
  bool allows(std::string_view output, bool complete) const;
  /// The stand-ins and terms that `output` lacks, in the source's order.
  std::vector<std::string> missing(std::string_view output) const;

  /// A translation as the model would write it. `text` has a marker for each of `spans`.
  std::string hide(std::string_view text, const std::vector<Span>& spans) const;
  /// Puts each span in the place of its stand-in.
  std::string restore(std::string_view written) const;

 private:
  /// For each stand-in, where an output has it, or `kNowhere`.
  using Places = std::vector<size_t>;
  Places no_places() const { return Places(plan_.stand_ins.size(), kNowhere); }
  /// Notes the place of the first stand-in that `atom` is and that has none yet, and returns it.
  const StandIn* place(const Pattern::Match& atom, Places& places) const;
  bool is_free(const Pattern::Match& atom) const;
  bool may_grow_into_number(std::string_view begun, const Places& places) const;
  bool has_markup_in_order(const Places& places) const;
  bool can_close(const StandIn& closing, const Places& places, std::string_view before) const;

  StandInPlan plan_;
  const Language* language_;  ///< Of the output.
};

}  // namespace sotto

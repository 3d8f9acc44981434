#include "core/conversation/drafting/search.h"

#include "core/search/insertion.h"
#include "core/search/shared_decoder.h"

namespace sotto {

std::vector<Searched> search(std::span<const Draft* const> drafts, const SearchOptions& options) {
  if (drafts.empty()) return {};
  const DirectedModel& model = drafts[0]->model();
  std::vector<Tokens> inputs;
  std::vector<Start> starts;
  for (const Draft* draft : drafts) {
    Start& start = starts.emplace_back(inputs.size(), length_limit(model.architecture(), draft->source()), draft);
    if (!options.constraints.empty()) start.constraint = &options.constraints[start.source];
    inputs.push_back(draft->input());
  }
  std::unique_ptr<Decoder> plain = model.network().encode(inputs);
  const std::shared_ptr<Decoder> decoder =
      options.keep_prefixes ? std::make_unique<SharedDecoder>(std::move(plain)) : std::move(plain);

  std::vector<Searched> all;
  for (std::vector<Hypothesis>& beam : search_and_insert(*decoder, model.architecture(), starts, options.beam)) {
    Searched one{*drafts[all.size()], decoder, starts[all.size()]};
    for (Hypothesis& hypothesis : beam) one.attempts.push_back(one.draft.read(std::move(hypothesis)));
    all.push_back(std::move(one));
  }
  return all;
}

}  // namespace sotto

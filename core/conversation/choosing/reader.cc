#include "core/conversation/choosing/reader.h"

namespace sotto {

Reader::Reader(const DirectedModel& model, const Context& context, bool reaches_reader)
    : model_(model), address_(context.address_for(model.to().language).form), product_(model, context) {
  const Language& to = model.to().language;
  for (const Turn& turn : context.recent_turns()) {
    if (&Language::of(turn.language) == &to) {
      const std::string_view typed = start_of(turn.text);
      remember({std::string(typed), true, content_words(start_of(turn.translation), model.from().language),
                content_words(typed, to)});
    } else if (reaches_reader) {
      reads(turn.translation);
    }
  }
}

void Reader::reads(std::string_view translation) {
  const std::string_view read = start_of(translation);
  remember({.target = std::string(read), .target_words = content_words(read, model_.to().language)});
}

void Reader::remember(Exchange turn) {
  earlier_.push_front(std::move(turn));
  if (earlier_.size() > 2 * kMaxTurns) earlier_.pop_back();
}

Wishes Reader::wishes_for(std::string_view source, const Coefficients& weights) {
  const Language& from = model_.from().language;
  const Language& to = model_.to().language;
  const ContextTokens& trained = model_.trained_context();
  return {
      .address = {address_, source, from, to, earlier_},
      // A model that was trained on conversations finds an antecedent better than the rules do.
      .pronoun = {trained.turn == kNoToken ? source : "", from, to, earlier_},
      .words = {source, from, to, earlier_,
                weights.uses(kProduct) ? product_.words_for(source) : std::vector<std::string>()},
      .keep_senses = trained.category != kNoToken && !product_.empty(),
  };
}

}  // namespace sotto

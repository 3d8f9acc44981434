#include "core/conversation/examples.h"

#include "core/conversation/drafting/drafter.h"
#include "core/text/sentences.h"
#include "core/text/spans.h"

namespace sotto {
namespace {

std::string describe(const DirectedModel& model, const Tokens& input) {
  std::string text;
  for (const Token token : input) {
    std::string piece = token == model.architecture().end_token ? "</s>" : model.from().vocabulary.piece(token);
    for (const auto& [name, field] : ContextTokens::kMarkers) {
      if (model.trained_context().*field == token) piece = std::string("<") + name + '>';
    }
    text += piece;
  }
  return text.erase(0, text.find_first_not_of(' '));
}

/// `count` parts of `reference`, one for each sentence of the source, or none.
std::vector<Masked> parts_of(std::string_view reference, size_t count, const DirectedModel& model) {
  const Side to = model.to();
  const Masked masked = mask(reference, {to.language, model.from().language, &to.vocabulary});
  const std::vector<Sentence> sentences = split_sentences(masked.text, to.language);
  if (count == 1 && !sentences.empty()) {
    return {masked.slice({sentences.front().text.begin(), sentences.back().text.end()})};
  }
  std::vector<Masked> parts;
  for (size_t i = 0; i < count && sentences.size() == count; ++i) parts.push_back(masked.slice(sentences[i].text));
  return parts;
}

}  // namespace

std::vector<Example> prepare(const DirectedModel& model, Message message, std::string_view reference,
                             const TermLists& terms) {
  check_message(message);
  check_text(reference);
  if (message.context.address == Address::kNone) message.context.address = address_in(reference, model.to().language);
  std::vector<Segment> sentences = Drafter(model, message.context, true).split(message.text, terms);
  if (!sentences.empty() && !sentences.back().draft) sentences.pop_back();
  const std::vector<Masked> parts = parts_of(reference, sentences.size(), model);

  std::vector<Example> examples;
  for (const Segment& sentence : sentences) {
    const Tokens input = sentence.draft->input();
    examples.push_back({describe(model, input), input});
    if (!parts.empty()) examples.back().labels = sentence.draft->labels(parts[examples.size() - 1]);
  }
  return examples;
}

}  // namespace sotto

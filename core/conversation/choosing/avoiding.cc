#include "core/conversation/choosing/avoiding.h"

namespace sotto {

Stricter avoiding(TextTest is_unwanted, const Draft& draft, const Constraint& rules) {
  constexpr size_t kSpareChoices = 16;  // What is avoided is what the model likes best.
  const auto allows = [&draft, is_unwanted = std::move(is_unwanted)](std::span<const Token> tokens) {
    return !is_unwanted(draft.text_of(tokens));
  };
  return {rules, allows, kSpareChoices};
}

size_t first_unwanted(const TextTest& is_unwanted, const Draft& draft, std::span<const Token> tokens) {
  size_t place = is_unwanted(draft.text_of(tokens)) ? 0 : tokens.size();
  while (place < tokens.size() && !is_unwanted(draft.text_of(tokens.first(place + 1)))) ++place;
  return place;
}

}  // namespace sotto

#include "core/conversation/context/message.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/errors.h"
#include "core/text/pattern.h"
#include "core/text/words.h"

namespace sotto {

WantedAddress Context::address_for(const Language& language) const {
  if (address != Address::kNone || !language.informal) return {address, false};
  Address heard = Address::kNone;
  for (const Turn& turn : turns | std::views::reverse | std::views::take(kMaxTurns)) {
    if (&Language::of(turn.language) == &language) {
      if (const Address typed = address_in(turn.text, language); typed != Address::kNone) return {typed, false};
    } else if (heard == Address::kNone) {
      heard = address_in(turn.translation, language);
    }
  }
  return {heard == Address::kNone ? Address::kFormal : heard, true};
}

std::vector<std::string_view> Context::category_levels() const {
  static const Pattern level(R"([^>\s] (?: [^>]* [^>\s] )?)");
  const std::string_view path = start_of(category);
  std::vector<std::string_view> levels;
  for (auto match = level.find(path); match; match = level.find(path, match->end())) {
    levels.insert(levels.begin(), (*match)[0]);
  }
  return levels;
}

std::string_view start_of(std::string_view text) {
  constexpr size_t kCharacters = 600;
  static const Pattern start(fmt::format("(?s) .{{0,{}}}+", kCharacters));
  return text.size() <= kCharacters ? text : start.at(text).value()[0];
}

void check_text(std::string_view text) {
  const size_t length = count_characters(text);
  if (length > kMaxMessageLength) {
    throw LimitError(fmt::format("the message has {} characters, over the limit of {}", length, kMaxMessageLength));
  }
  require_utf8(text);
}

void check_message(const Message& message) {
  check_text(message.text);
  if (message.candidates.size() > kMaxCandidates) {
    throw LimitError(fmt::format("{} candidates are over the limit of {}", message.candidates.size(), kMaxCandidates));
  }
  std::ranges::for_each(message.candidates, check_text);
  require_utf8(message.context.product);
  require_utf8(message.context.category);
  require_utf8(message.context.description);
  for (const Turn& turn : message.context.turns) {
    require_utf8(turn.text);
    require_utf8(turn.translation);
  }
}

}  // namespace sotto

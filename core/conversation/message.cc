#include "core/conversation/message.h"

#include <fmt/format.h>

#include <ranges>

#include "core/errors.h"
#include "core/text/pattern.h"
#include "core/text/words.h"

namespace sotto {

Address Context::address_for(const Language& language) const {
  if (address != Address::kNone || !language.informal) return address;
  Address heard = Address::kNone;
  for (const Turn& turn : turns | std::views::reverse | std::views::take(kMaxTurns)) {
    if (&Language::of(turn.language) == &language) {
      if (const Address typed = address_in(turn.text, language); typed != Address::kNone) return typed;
    } else if (heard == Address::kNone) {
      heard = address_in(turn.translation, language);
    }
  }
  return heard == Address::kNone ? Address::kFormal : heard;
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
  require_utf8(message.context.category);
  for (const Turn& turn : message.context.turns) {
    require_utf8(turn.text);
    require_utf8(turn.translation);
  }
}

}  // namespace sotto

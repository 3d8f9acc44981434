// Whether a text says "du" or "Sie", "tu" or "vous". Each language's file has the patterns.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/text/language.h"

namespace sotto {

enum class Address : uint8_t { kNone, kFormal, kInformal };

/// The last form of address in `text`. What stands in quotes or in a link is not the writer's own.
Address address_in(std::string_view text, const Language& language);

}  // namespace sotto

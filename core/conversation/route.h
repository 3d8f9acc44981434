// Chooses the packs that take a message from one language to another.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/pack/index.h"

namespace sotto {

/// One direction of one pack, with the tags that the pack itself uses.
struct Leg {
  std::string pack;
  std::string from;
  std::string to;
  std::string reader;  ///< The tag that was asked for, such as "pt-BR" where `to` is "pt".
};

/// One leg, or two through English, or none if the languages are the same. Among packs of a direction, one made for
/// it beats a fallback, then the closer tags win, then the pack added last. Throws LanguageError.
std::vector<Leg> find_route(std::span<const IndexEntry> packs, std::string_view from, std::string_view to);

}  // namespace sotto

#include "core/text/address.h"

namespace sotto {
namespace {

/// Where the last match ends, or 0.
size_t last_end(const Pattern& pattern, std::string_view text) {
  size_t end = 0;
  while (const auto match = pattern.find(text, end)) end = match->end();
  return end;
}

}  // namespace

Address address_in(std::string_view text, const Language& language) {
  if (!language.informal || !language.formal) return Address::kNone;
  static const Pattern not_own(R"(["„“«] [^"„“”«»]{1,200}+ ["“”»] | (?<! \S ) [^\s/@]*+ [/@] \S++)");
  const std::string own = not_own.substitute(text, "X");
  const size_t informal = last_end(*language.informal, own);
  const size_t formal = last_end(*language.formal, own);
  return informal == formal ? Address::kNone : informal > formal ? Address::kInformal : Address::kFormal;
}

}  // namespace sotto

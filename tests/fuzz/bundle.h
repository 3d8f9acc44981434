// Several files as one input, since a fuzzer mutates one string. Each follows a line with its name.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace sotto::fuzz {

using Files = std::map<std::string, std::string>;

std::string bundle(const Files& files);
/// Takes any bytes. Each name is that of a file, with no path.
Files unbundle(std::string_view input);

}  // namespace sotto::fuzz

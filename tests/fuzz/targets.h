// What is fuzzed. libFuzzer drives these in `make fuzz`, and seeded mutations do in the core's tests.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sotto::fuzz {

struct Target {
  /// Returns whether the input was accepted, and not refused with the parser's own type of error. Whatever it throws is
  /// a finding.
  bool (*run)(std::string_view input);
  /// Small inputs that are accepted.
  std::vector<std::string> (*seeds)();
  /// What is worth inserting into them.
  std::vector<std::string> words;
};

Target pack_target();
Target hugging_face_target();
Target torch_target();
Target firefox_target();
Target shortlist_target();
Target message_target();
Target glossary_target();

inline std::map<std::string, Target> targets() {
  return {{"pack", pack_target()},        {"hugging-face", hugging_face_target()}, {"torch", torch_target()},
          {"firefox", firefox_target()},  {"shortlist", shortlist_target()},       {"message", message_target()},
          {"glossary", glossary_target()}};
}

inline void require(bool holds, const std::string& property) {
  if (!holds) throw std::logic_error("it does not hold that " + property);
}

}  // namespace sotto::fuzz

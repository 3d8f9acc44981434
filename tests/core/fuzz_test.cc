// The quick form of `make fuzz`: the same targets, on seeded mutations.
#include <random>

#include "tests/core/fixtures.h"
#include "tests/fuzz/targets.h"

using namespace sotto;

namespace {

std::string mutated(std::string input, const fuzz::Target& target, std::mt19937& random) {
  for (size_t edits = 1 + random() % 3; edits > 0 && !input.empty(); --edits) {
    const size_t at = random() % input.size();
    const size_t digit = input.find_first_of("0123456789", at);
    const size_t length = 1 + random() % 8;
    const size_t kind = random() % 5;
    if (kind == 0) input[at] = static_cast<char>(random());
    if (kind == 1 && digit != std::string::npos) input[digit] = static_cast<char>('0' + random() % 10);
    if (kind == 2) input.erase(at, length);
    if (kind == 3) input.insert(at, input.substr(random() % input.size(), length));
    if (kind == 4) input.insert(at, target.words[random() % target.words.size()]);
  }
  return input;
}

}  // namespace

TEST_CASE("a parser accepts or refuses each mutation of its seeds, and nothing else happens") {
  constexpr size_t kRounds = 400;
  for (const auto& [name, target] : fuzz::targets()) {
    CAPTURE(name);
    const std::vector<std::string> seeds = target.seeds();
    for (const std::string& seed : seeds) REQUIRE(target.run(seed));
    std::mt19937 random(1);
    size_t accepted = 0;
    for (size_t round = 0; round < kRounds; ++round) {
      CAPTURE(round);
      REQUIRE_NOTHROW(accepted += target.run(mutated(seeds[round % seeds.size()], target, random)));
    }
    // Otherwise the mutations would test nothing but the first check.
    CHECK(accepted >= kRounds / 50);
  }
}

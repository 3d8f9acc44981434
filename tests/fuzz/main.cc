// libFuzzer's entry points:  fuzzer --TARGET CORPUS [libFuzzer's flags]
// The target's seeds are written into the folder CORPUS, and its words beside it, as CORPUS.dict.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "tests/fuzz/targets.h"

namespace {

sotto::fuzz::Target target;

void write_corpus(const std::string& folder) {
  std::filesystem::create_directories(folder);
  size_t count = 0;
  for (const std::string& seed : target.seeds()) {
    std::ofstream(fmt::format("{}/seed-{}", folder, ++count), std::ios::binary) << seed;
  }
  std::ofstream dictionary(folder + ".dict");
  for (const std::string& word : target.words) {
    dictionary << '"';
    for (const unsigned char byte : word) dictionary << fmt::format("\\x{:02x}", byte);
    dictionary << "\"\n";
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  if (*count < 3) throw std::invalid_argument("usage: fuzzer --TARGET CORPUS [flags]");
  target = sotto::fuzz::targets().at(std::string((*arguments)[1]).substr(2));
  // A file in the folder's place is one input, to be run again.
  if (!std::filesystem::is_regular_file((*arguments)[2])) write_corpus((*arguments)[2]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  target.run({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)

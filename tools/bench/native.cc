// The native build, for timing beside other native engines: sotto-bench MODELS_DIR FROM TO.
// It answers each line of standard input at once with a line of JSON. It does not check the shards' hashes.
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "core/conversation/engine.h"

namespace {

std::string read_file(const std::filesystem::path& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

void serve(const std::filesystem::path& models, std::string_view from, std::string_view to) {
  sotto::Engine engine;
  const auto route = sotto::find_route(sotto::parse_index(read_file(models / "index.json")), from, to);
  for (const sotto::Leg& leg : route) {
    sotto::Pack& pack = engine.open_pack(leg.pack, read_file(models / leg.pack / "manifest.json"));
    for (size_t i = 0; i < pack.manifest().shards.size(); ++i) {
      const std::string bytes = read_file(models / leg.pack / pack.manifest().shards[i].file);
      if (bytes.size() != pack.shard(i).size()) pack.fail("a shard has the wrong size");
      std::ranges::copy(std::as_bytes(std::span(bytes)), pack.shard(i).begin());
    }
    engine.finish_pack(leg.pack);
  }

  for (std::string line; std::getline(std::cin, line);) {
    const auto start = std::chrono::steady_clock::now();
    sotto::Job job = engine.translate(route, {line}, {});
    while (job.advance()) {
    }
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    const sotto::Result& result = job.results()[0];
    std::cout << nlohmann::json{{"text", result.text}, {"tokens", result.tokens.size()}, {"ms", time.count()}} << '\n'
              << std::flush;
  }
}

}  // namespace

int main(int count, char** arguments) {
  try {
    if (count != 4) throw std::invalid_argument("usage: sotto-bench MODELS_DIR FROM TO");
    serve(arguments[1], arguments[2], arguments[3]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

#include "tests/core/fixtures.h"

#include <fstream>
#include <random>

#include "core/import/file.h"

namespace sotto {

Imported::Imported(const std::filesystem::path& folder, const ImportOptions& options) {
  const auto store = [&](std::span<const std::byte> bytes) {
    shards.emplace_back(bytes.begin(), bytes.end());
    return Shard{std::to_string(shards.size()) + ".bin", bytes.size(), "unchecked"};
  };
  manifest = import_model(folder, options, {.store = store});
}

Leg Imported::load(Engine& engine) const {
  Pack& pack = engine.open_pack(manifest.name, manifest.to_json());
  for (size_t i = 0; i < shards.size(); ++i) std::ranges::copy(shards[i], pack.shard(i).begin());
  engine.finish_pack(manifest.name);
  return {manifest.name, manifest.directions[0].from, manifest.directions[0].to};
}

DirectedModel Imported::model() const {
  Engine engine;
  return engine.model(load(engine));
}

std::vector<Result> finish(Job job) {
  while (job.advance()) {
  }
  return job.results();
}

Scratch::Scratch()
    : folder(std::filesystem::temp_directory_path() / ("sotto-" + std::to_string(std::random_device()()))) {
  std::filesystem::create_directory(folder);
}

Scratch::Scratch(const std::string& name) : Scratch() { std::filesystem::copy(fixture(name), folder); }

std::string Scratch::read(const std::string& file) const { return read_small_file(folder / file); }

void Scratch::write(const std::string& file, const std::string& bytes) const {
  std::ofstream(folder / file, std::ios::binary) << bytes;
}

void Scratch::replace(const std::string& file, const std::string& old_bytes, const std::string& new_bytes) const {
  std::string bytes = read(file);
  REQUIRE(bytes.find(old_bytes) != std::string::npos);
  write(file, bytes.replace(bytes.find(old_bytes), old_bytes.size(), new_bytes));
}

}  // namespace sotto

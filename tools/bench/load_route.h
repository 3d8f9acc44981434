// Loads packs from a models folder into the native engine, for the benchmark and the tests.
#pragma once

#include <algorithm>
#include <filesystem>

#include "core/conversation/engine.h"
#include "core/import/file.h"

namespace sotto {

/// Does not check the shards' hashes.
inline std::vector<Leg> load_route(Engine& engine, const std::filesystem::path& models, std::string_view from,
                                   std::string_view to) {
  std::vector<Leg> route = find_route(parse_index(read_small_file(models / "index.json")), from, to);
  for (const Leg& leg : route) {
    Pack& pack = engine.open_pack(leg.pack, read_small_file(models / leg.pack / "manifest.json"));
    for (size_t i = 0; i < pack.manifest().shards.size(); ++i) {
      const Shard& shard = pack.manifest().shards[i];
      std::ranges::copy(File(models / leg.pack / shard.file).read<std::byte>(shard.bytes), pack.shard(i).begin());
    }
    engine.finish_pack(leg.pack);
  }
  return route;
}

}  // namespace sotto

// A models folder is refused with a PackError or a LanguageError, or translates.
//
// An input has index.json and manifest.json. Padding makes even a micro model's shards large, so they are made from
// the manifest: each tensor repeats the bytes that it has in the micro model of the manifest's name. A file with a
// tensor's name is laid over its start, and "NAME.end" over its end, where the scales are.
#include "core/pack/fields.h"
#include "tests/fuzz/micro_models.h"
#include "tests/fuzz/targets.h"

namespace sotto::fuzz {
namespace {

/// Larger packs are only slower.
constexpr size_t kMostBytes = size_t{4} << 20;

struct MicroPack {
  MicroPack(const std::string& name, const Files& files) {
    const Imported imported = import_files(files);
    (manifest = imported.manifest).name = name;
    const char* next = reinterpret_cast<const char*>(imported.shards[0].data());
    for (const Tensor& tensor : manifest.tensors) {
      tensors[tensor.name].assign(next, tensor.bytes());
      next += tensor.bytes();
    }
  }
  Manifest manifest;
  Files tensors;
};

const std::vector<MicroPack>& micro_packs() {
  static const std::vector<MicroPack> packs = {{"t5", micro_t5(false)},
                                               {"flan", micro_t5(true)},
                                               {"ssru", micro_firefox(true)},
                                               {"marian", micro_marian("float32")}};
  return packs;
}

void fill_shards(Pack& pack, Files& files) {
  const auto base = std::ranges::find(micro_packs(), pack.manifest().name, [](auto& one) { return one.manifest.name; });
  std::string all;
  for (const Tensor& tensor : pack.manifest().tensors) {
    const bool is_known = base != micro_packs().end() && base->tensors.contains(tensor.name);
    std::string bytes = files[tensor.name];
    const std::string usual = is_known ? base->tensors.at(tensor.name) : std::string(kGroup, '\0');
    while (bytes.size() < tensor.bytes()) bytes.append(usual, bytes.size() % usual.size());
    const std::string end = files[tensor.name + ".end"].substr(0, tensor.bytes());
    all.append(bytes, 0, tensor.bytes() - end.size()) += end;
  }
  const auto* next = reinterpret_cast<const std::byte*>(all.data());
  for (size_t i = 0; i < pack.manifest().shards.size(); next += pack.shard(i++).size()) {
    std::copy_n(next, pack.shard(i).size(), pack.shard(i).begin());
  }
}

bool load_and_use(std::string_view input) {
  Files files = unbundle(input);
  try {
    Engine engine;
    Pack& pack = engine.open_pack("pack", files["manifest.json"]);
    const std::vector<IndexEntry> index = parse_index(add_to_index(files["index.json"], pack.manifest()));
    const std::vector<Direction> directions = pack.manifest().directions;
    if (directions.empty() || pack.manifest().bytes() > kMostBytes) return false;
    find_route(index, directions[0].from, directions[0].to);
    fill_shards(pack, files);
    engine.finish_pack("pack");
    use_pack(engine, {"pack", directions[0].from, directions[0].to});
    return true;
  } catch (const PackError&) {
    return false;
  } catch (const LanguageError&) {
    return false;
  }
}

std::vector<std::string> pack_seeds() {
  std::vector<std::string> seeds;
  for (const auto& [manifest, tensors] : micro_packs()) {
    Files files = {{"manifest.json", manifest.to_json()}, {"index.json", add_to_index("", micro_packs()[0].manifest)}};
    for (const Tensor& tensor : manifest.tensors) {
      const std::string& bytes = tensors.at(tensor.name);
      const bool has_structure = tensor.type != TensorType::kInt8 && tensor.type != TensorType::kFloat32;
      files[tensor.name] =
          bytes.substr(0, has_structure ? tensor.columns * (bytes.size() / padded(tensor.columns)) : 8);
      if (tensor.name.ends_with("embedding") || tensor.name.ends_with("down")) {
        files[tensor.name + ".end"] = bytes.substr(bytes.size() - kGroup * sizeof(float));
      }
    }
    seeds.push_back(bundle(files));
  }
  return seeds;
}

}  // namespace

Target pack_target() {
  return {load_and_use,
          pack_seeds,
          {"null", "true", "-1", "4096", "\"prompt_token\":3,", "\"prompt\":\"e\",", "\"zh-TW\"", "\xff\xff\x7f\x7f"}};
}

}  // namespace sotto::fuzz

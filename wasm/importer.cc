// The importer as Node sees it. It is a module of its own, so that no browser downloads it.
#include <emscripten/bind.h>

#include "core/import/import.h"
#include "core/pack/index.h"

namespace sotto {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(StoreCallback);
EMSCRIPTEN_DECLARE_VAL_TYPE(ProgressCallback);

std::string import_folder(const std::string& folder, const ImportOptions& options, const StoreCallback& store,
                          const ProgressCallback& progress) {
  const ImportHost host{
      .store =
          [&](std::span<const std::byte> bytes) {
            const val stored =
                store(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const uint8_t*>(bytes.data())));
            Shard shard{stored["file"].as<std::string>(), bytes.size(), stored["sha256"].as<std::string>()};
            if (shard.file.empty()) throw ImportError("a shard could not be stored");
            return shard;
          },
      .progress = [&](double fraction) { progress(fraction); },
      .canonical_tag =
          [](const std::string& tag) {
            return val::global("Intl").call<val>("getCanonicalLocales", tag)[0].as<std::string>();
          },
  };
  return import_model(folder, options, host).to_json();
}

std::string index_with(const std::string& index, const std::string& manifest) {
  return add_to_index(index, Manifest::parse(manifest, "manifest.json"));
}

}  // namespace

EMSCRIPTEN_BINDINGS(importer) {
  using namespace emscripten;
  register_type<StoreCallback>("(bytes: Uint8Array) => { file: string; sha256: string }");
  register_type<ProgressCallback>("(fraction: number) => void");
  value_object<ImportOptions>("ImportOptions")
      .field("name", &ImportOptions::name)
      .field("origin", &ImportOptions::origin)
      .field("licence", &ImportOptions::licence)
      .field("from", &ImportOptions::from)
      .field("to", &ImportOptions::to);
  function("importModel", &import_folder);
  function("addToIndex", &index_with);
}

}  // namespace sotto

#include "core/import/import.h"

#include "core/import/families.h"

namespace sotto {
namespace {

Manifest import_family(ImportJob job) {
  if (!find_files(job.folder, "model.", ".bin").empty()) return import_firefox(job);
  if (!std::filesystem::exists(job.folder / "config.json")) {
    throw ImportError("the folder holds no model: it has neither config.json nor one of Firefox's model.*.bin files");
  }
  const Json json = read_json(job.folder / "config.json");
  const ConfigFields config(json, "config.json");
  job.tuned = json.value("sotto", Json());
  const std::string type = config.text("model_type");
  if (type == "t5") return import_t5(job, config);
  if (type == "marian") return import_marian(job, config);
  config.fail("model_type", "\"t5\" or \"marian\": other models are unsupported");
}

}  // namespace

Manifest import_model(const std::filesystem::path& folder, const ImportOptions& options, const ImportHost& host) {
  if (options.from.empty() != options.to.empty()) throw ImportError("give both --from and --to, or neither");
  try {
    return import_family({folder, options, host, read_model_card(folder / "README.md")});
  } catch (const PackError& error) {
    throw ImportError(std::string("the model is unsupported: ") + error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    throw ImportError(error.path1().string() + ": " + error.code().message());
  }
}

}  // namespace sotto

#include "core/import/families.h"

#include <fmt/format.h>

#include "core/text/vocabulary.h"

namespace sotto {
namespace {

/// Refuses a large model before a gigabyte of it has been converted. It counts only the matrices that every pack has.
void check_size(const Architecture& a) {
  const uint64_t attention = 4 * a.heads * a.head_size;
  const uint64_t feed_forward = (a.gated ? 3 : 2) * a.feed_forward;
  const uint64_t rows = (attention + feed_forward) * (a.encoder_layers + a.decoder_layers) +
                        (a.recurrent ? 0 : attention * a.decoder_layers) + a.source_vocabulary;
  if (rows * a.width <= kMaxPackBytes) return;
  throw ImportError(fmt::format("the model has over {} million weights, and the limit of a pack is {} bytes",
                                rows * a.width / 1'000'000, kMaxPackBytes));
}

}  // namespace

PackWriter ImportJob::start(const Architecture& architecture, std::vector<Direction> directions,
                            const std::string& usual_licence, const std::string& maker) const {
  const std::string name = options.name.empty() ? folder.filename().string() : options.name;
  const std::string& licence = options.licence.empty() ? card.licence : options.licence;
  const std::string source = options.origin.empty() ? name : options.origin;
  Manifest manifest{.name = name,
                    .licence = licence.empty() ? usual_licence : licence,
                    .credit = fmt::format("Converted from {}{}", source,
                                          maker.empty() || !options.origin.empty() ? "" : ", " + maker),
                    .directions = std::move(directions),
                    .architecture = architecture};
  if (!tuned.is_null()) {
    const Fields<PackError> fields(tuned, "config.json: sotto");
    if (options.licence.empty()) manifest.licence = fields.text("licence");
    manifest.credit = fields.text("credit");
    manifest.directions = read_directions(fields);
    manifest.context = read_context(fields, architecture);
  }
  if (manifest.directions.empty()) {
    throw ImportError("the model's files do not name its languages: give --from and --to");
  }
  PackWriter pack(std::move(manifest), host.store);
  check_size(architecture);
  return pack;
}

std::vector<std::filesystem::path> find_files(const std::filesystem::path& folder, std::string_view start,
                                              std::string_view end) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(start) && name.ends_with(end)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::string checked_vocabulary(std::string model, const std::string& file, size_t rows, bool exactly) {
  try {
    const size_t size = Vocabulary(model).size();
    if (exactly ? size != rows : size > rows) {
      throw PackError(
          fmt::format("it has {} pieces where the model has {}, so it is truncated or another model's", size, rows));
    }
  } catch (const PackError& error) {
    throw ImportError(fmt::format("{}: {}", file, error.what()));
  }
  return model;
}

Activation activation_named(std::string_view name, std::string_view file) {
  if (name == "relu") return Activation::kRelu;
  if (name == "swish" || name == "silu") return Activation::kSwish;
  if (name == "gelu" || name == "gelu_new" || name == "gelu_pytorch_tanh") return Activation::kGelu;
  throw ImportError(fmt::format("{}: the activation '{}' is unsupported", file, name));
}

}  // namespace sotto

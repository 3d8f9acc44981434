// The core's front door: it holds the loaded packs and starts work on them.
//
//   Engine engine;
//   const std::vector<Leg> route = find_route(parse_index(index_json), "en", "de");
//   Pack& pack = engine.open_pack(route[0].pack, manifest_json);
//   for (size_t i = 0; i < pack.manifest().shards.size(); ++i) read_and_check(i, pack.shard(i));
//   engine.finish_pack(route[0].pack);
//
//   Job job = engine.translate(route, {{"Where is my parcel?"}}, {});
//   while (job.advance()) {}
//   job.results()[0].text;
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/conversation/job.h"
#include "core/conversation/route.h"

namespace sotto {

class Engine {
 public:
  /// Checks the manifest and reserves the pack's memory, for the caller to fill. Throws PackError.
  Pack& open_pack(const std::string& name, std::string_view manifest_json);
  /// A pack between `open_pack` and `finish_pack`.
  Pack& opened_pack(const std::string& name);
  /// Makes a filled pack ready to translate. Throws PackError, and the pack is then gone.
  void finish_pack(const std::string& name);
  /// Jobs that use the pack keep it until they end.
  void remove_pack(const std::string& name);

  /// Throws PackError if the leg's pack is not loaded.
  DirectedModel model(const Leg& leg) const;

  /// A leg's reverse model is the opposite leg of `back`, or else its own pack if that goes both ways. It never depends
  /// on what else is loaded.
  Job translate(std::span<const Leg> route, std::vector<Message> messages, const TranslateOptions& options,
                TermLists terms = {}, std::span<const Leg> back = {}) const;

 private:
  std::optional<DirectedModel> reverse_of(const Leg& leg, std::span<const Leg> back) const;

  std::map<std::string, std::unique_ptr<Pack>> opened_;
  std::map<std::string, std::shared_ptr<const Model>> models_;
};

}  // namespace sotto

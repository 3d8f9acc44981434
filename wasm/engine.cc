// The engine as JavaScript sees it. Lists cross as plain arrays, which need no `delete`. Strings and
// structs come in as JavaScript values too, because Embind leaks its own copy of them when a function throws.
#include "core/conversation/engine.h"

#include <emscripten/bind.h>
#include <malloc.h>

#include "core/conversation/context/glossary.h"
#include "core/conversation/inspection.h"
#include "core/kernels/self_check.h"
#include "wasm/gpu.h"
#include "wasm/results.h"

namespace sotto {
namespace {

using emscripten::val;
using emscripten::vecFromJSArray;

EMSCRIPTEN_DECLARE_VAL_TYPE(Text);
EMSCRIPTEN_DECLARE_VAL_TYPE(Options);
EMSCRIPTEN_DECLARE_VAL_TYPE(OneLeg);
EMSCRIPTEN_DECLARE_VAL_TYPE(Bytes);
EMSCRIPTEN_DECLARE_VAL_TYPE(Numbers);
EMSCRIPTEN_DECLARE_VAL_TYPE(Strings);
EMSCRIPTEN_DECLARE_VAL_TYPE(Table);
EMSCRIPTEN_DECLARE_VAL_TYPE(Legs);
EMSCRIPTEN_DECLARE_VAL_TYPE(Shards);
EMSCRIPTEN_DECLARE_VAL_TYPE(Pairs);
EMSCRIPTEN_DECLARE_VAL_TYPE(Scores);
EMSCRIPTEN_DECLARE_VAL_TYPE(Results);
EMSCRIPTEN_DECLARE_VAL_TYPE(OneMessage);
EMSCRIPTEN_DECLARE_VAL_TYPE(Messages);
EMSCRIPTEN_DECLARE_VAL_TYPE(Examples);

struct StreamedJob {
  Job job;
  bool explain;
  size_t taken = 0;  ///< Bytes of the first message's translation that `takeText` has given.
};

std::string take_text(StreamedJob& streamed) {
  const std::string& text = streamed.job.results().at(0).text;
  return text.substr(std::exchange(streamed.taken, text.size()));
}

Numbers target_ids(const StreamedJob& streamed, size_t message) {
  return Numbers(val::array(streamed.job.results().at(message).tokens));
}

std::string read(const Text& text) { return text.as<std::string>(); }

Message read_message(const val& message) {
  const auto text = [&](const char* name) { return message[name].as<std::string>(); };
  const std::string formality = text("formality");
  return {text("text"),
          {.turns = vecFromJSArray<Turn>(message["turns"]),
           .window = message["window"].as<size_t>(),
           .product = text("product"),
           .category = text("category"),
           .description = text("description"),
           .address = formality == "formal"     ? Address::kFormal
                      : formality == "informal" ? Address::kInformal
                                                : Address::kNone},
          message["candidates"].isUndefined() ? std::vector<std::string>()
                                              : vecFromJSArray<std::string>(message["candidates"])};
}

Legs route(const Text& index, const Text& from, const Text& to) {
  return Legs(val::array(find_route(parse_index(read(index)), read(from), read(to))));
}

Shards open_pack(Engine& engine, const Text& name, const Text& manifest) {
  return Shards(val::array(engine.open_pack(read(name), read(manifest)).manifest().shards));
}

Bytes shard_memory(Engine& engine, const Text& name, size_t index) {
  const std::span shard = engine.opened_pack(read(name)).shard(index);
  return Bytes(val(emscripten::typed_memory_view(shard.size(), reinterpret_cast<uint8_t*>(shard.data()))));
}

void finish_pack(Engine& engine, const Text& name) { engine.finish_pack(read(name)); }

std::vector<ParallelRows::Row> read_rows(const Table& table) {
  std::vector<ParallelRows::Row> rows;
  for (const val& row : vecFromJSArray<val>(table)) rows.push_back(vecFromJSArray<std::string>(row));
  return rows;
}

Glossary make_glossary(const Strings& languages, const Table& table, const Strings& names) {
  return {vecFromJSArray<std::string>(languages), read_rows(table), vecFromJSArray<std::string>(names)};
}

Replies make_replies(const Strings& languages, const Table& table) {
  return {vecFromJSArray<std::string>(languages), read_rows(table)};
}

Reranker make_reranker(const Text& json) { return Reranker(read(json)); }

StreamedJob translate(const Engine& engine, const Legs& legs, const Messages& given, const Options& settings,
                      const Glossary* glossary, const Replies* replies, const Reranker* reranker) {
  const std::vector<Leg> route = vecFromJSArray<Leg>(legs);
  const auto quality = std::ranges::find(kQualityNames, settings["quality"].as<std::string>()) - kQualityNames.begin();
  TranslateOptions options{settings["raw"].as<bool>(), settings["beam"].as<size_t>(), static_cast<Quality>(quality),
                           settings["samples"].as<size_t>(), settings["explain"].as<bool>()};
  if (reranker) options.reranker = std::make_shared<Reranker>(*reranker);
  TermLists terms = {names_as_terms(vecFromJSArray<std::string>(settings["names"]))};
  if (glossary && !route.empty()) terms.push_back(glossary->terms(route.front().from, route.back().reader));
  if (replies && !route.empty()) options.memory = replies->memory(route.front().from, route.back().reader);
  std::vector<Message> messages;
  for (const val& message : vecFromJSArray<val>(given)) messages.push_back(read_message(message));
  return {
      engine.translate(route, std::move(messages), options, std::move(terms), vecFromJSArray<Leg>(settings["back"])),
      options.explain};
}

Strings check(const Text& source, const Text& translation, const Text& from, const Text& to, const Glossary* glossary) {
  const Terms* terms = glossary ? glossary->terms(read(from), read(to)).get() : nullptr;
  return Strings(val::array(warning_names(warnings_for(read(source), read(translation), read(from), read(to), terms))));
}

std::string identify(const Text& text, const Text& from, const Text& to) {
  return words_to_identify(read(text), read(from), read(to));
}

std::string finished(const Text& text, const Text& language) { return finished_sentences(read(text), read(language)); }

Scores score(const Engine& engine, const OneLeg& leg, const Pairs& pairs) {
  std::vector<Pair> given;
  for (const val& pair : vecFromJSArray<val>(pairs)) {
    given.push_back({read_message(pair["source"]), pair["target"].as<std::string>()});
  }
  val all = val::array();
  for (const Score& each : score_pairs(engine.model(leg.as<Leg>()), given)) all.call<void>("push", to_javascript(each));
  return Scores(all);
}

Examples examples(const Engine& engine, const OneLeg& one_leg, const OneMessage& message, const Text& reference,
                  const Glossary* glossary) {
  const Leg leg = one_leg.as<Leg>();
  const TermLists terms = glossary ? TermLists{glossary->terms(leg.from, leg.reader)} : TermLists();
  val all = val::array();
  for (const Example& example : prepare(engine.model(leg), read_message(message), read(reference), terms)) {
    all.call<void>("push", to_javascript(example));
  }
  return Examples(all);
}

Numbers tokenize(const Engine& engine, const OneLeg& leg, const Text& text) {
  return Numbers(val::array(engine.model(leg.as<Leg>()).source_tokens(read(text))));
}

Results results(const StreamedJob& streamed) {
  val all = val::array();
  for (const Result& result : streamed.job.results()) all.call<void>("push", to_javascript(result, streamed.explain));
  return Results(all);
}

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  using namespace emscripten;
  register_type<Text>("string");
  register_type<Options>("object");
  register_type<OneLeg>("Leg");
  register_type<Bytes>("Uint8Array");
  register_type<Numbers>("number[]");
  register_type<Strings>("string[]");
  register_type<Table>("string[][]");
  register_type<Legs>("Leg[]");
  register_type<Shards>("Shard[]");
  register_type<Pairs>("object[]");
  register_type<OneMessage>("object");
  register_type<Messages>("object[]");
  register_type<Examples>("object[]");
  register_type<Scores>("object[]");
  register_type<Results>("object[]");

  value_object<Leg>("Leg")
      .field("pack", &Leg::pack)
      .field("from", &Leg::from)
      .field("to", &Leg::to)
      .field("reader", &Leg::reader);
  value_object<Shard>("Shard")
      .field("file", &Shard::file)
      .field("bytes", &Shard::bytes)
      .field("sha256", &Shard::sha256);
  value_object<Turn>("Turn")
      .field("language", &Turn::language)
      .field("text", &Turn::text)
      .field("translation", &Turn::translation)
      .field("corrected", &Turn::corrected);
  value_object<ScoredPiece>("ScoredPiece")
      .field("text", &ScoredPiece::text)
      .field("logProbability", &ScoredPiece::log_probability);

  constant("MAX_MESSAGE_LENGTH", kMaxMessageLength);
  function("route", &route);
  function("kernelsWork", &kernels_work);
  function("allocatedBytes", +[] { return mallinfo().uordblks; });
  function("check", &check, allow_raw_pointers());
  function("wordsToIdentify", &identify);
  function("finishedSentences", &finished);

  class_<Glossary>("Glossary").constructor(&make_glossary);
  class_<Replies>("Replies").constructor(&make_replies);
  class_<Reranker>("Reranker").constructor(&make_reranker);

  class_<StreamedJob>("Job")
      .function(
          "advance", +[](StreamedJob& streamed) { return streamed.job.advance(); })
      .function(
          "deferAdvance", +[](StreamedJob& streamed) { defer([&] { return val(streamed.job.advance()); }); })
      .function("takeText", &take_text)
      .function("targetIds", &target_ids)
      .function("results", &results);

  class_<Engine>("Engine")
      .constructor<>()
      .function("openPack", &open_pack)
      .function("shardMemory", &shard_memory)
      .function("finishPack", &finish_pack)
      .function("removePack", &Engine::remove_pack)
      .function("translate", &translate, return_value_policy::take_ownership(), allow_raw_pointers())
      .function("score", &score)
      .function(
          "deferScore",
          +[](const Engine& engine, OneLeg leg, Pairs pairs) {
            defer([&engine, leg = std::move(leg), pairs = std::move(pairs)]() -> val {
              return score(engine, leg, pairs);
            });
          })
      .function("prepare", &examples, allow_raw_pointers())
      .function("tokenize", &tokenize);
}

}  // namespace sotto

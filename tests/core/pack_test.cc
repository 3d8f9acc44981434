#include <random>

#include "core/pack/fields.h"
#include "tests/core/fixtures.h"

using namespace sotto;

TEST_CASE("a manifest is read back as it was written") {
  const std::string json = Imported(fixture("tiny-t5")).manifest.to_json();
  CHECK(Manifest::parse(json, "manifest.json").to_json() == json);
}

TEST_CASE("a bad manifest is refused with its cause") {
  const Json good = Json::parse(Imported(fixture("tiny-t5")).manifest.to_json());
  const auto parse_with = [&](const std::string& pointer, const Json& value) {
    Json json = good;
    json[Json::json_pointer(pointer)] = value;
    return Manifest::parse(json.dump(), "manifest.json");
  };
  CHECK_FAULT(Manifest::parse("<!doctype html>", "manifest.json"), PackError, "HTML page");
  CHECK_FAULT(Manifest::parse(std::string(100'000, '['), "manifest.json"), PackError, "levels deep");
  CHECK_FAULT(Manifest::parse("[[", "manifest.json"), PackError, "not JSON");
  CHECK_FAULT(parse_with("/format", 2), PackError, "newer format");
  CHECK_FAULT(parse_with("/architecture/width", 1e15), PackError, "'width'");
  CHECK_FAULT(parse_with("/architecture/end_token", 1536), PackError, "'end_token'");
  CHECK_FAULT(parse_with("/architecture/activation", "tanh"), PackError, "\"tanh\"");
  CHECK_FAULT(parse_with("/directions/0/prompt_token", 1536), PackError, "prompt token");
  CHECK_FAULT(parse_with("/tensors/1/columns", 1 << 30), PackError, "past the limit");
  CHECK_FAULT(parse_with("/shards/0/bytes", 1LL << 40), PackError, "'bytes' is 1099511627776");
  CHECK_FAULT(parse_with("/shards/0/bytes", 64), PackError, "the tensors need");
  CHECK_FAULT(parse_with("/shards/0/file", "../secret"), PackError, "'file'");
  CHECK_FAULT(parse_with("/shards", nullptr), PackError, "'shards' is missing");
}

TEST_CASE("tensors that do not fit the architecture are refused, and the engine goes on") {
  const Imported good(fixture("tiny-t5"));
  Imported bad = good;
  Engine engine;
  ++bad.manifest.architecture.decoder_layers;
  CHECK_FAULT(bad.load(engine), PackError, "is missing");
  bad = good;
  ++bad.manifest.architecture.feed_forward;
  CHECK_FAULT(bad.load(engine), PackError, "needs 257 x 64");
  CHECK_FAULT(engine.model({"tiny-t5", "de", "en"}), PackError, "not loaded");
  CHECK_FALSE(finish(engine.translate({{good.load(engine)}}, {{"Hallo"}}, {}))[0].text.empty());
}

TEST_CASE("a pack with damaged weights translates or throws a typed error") {
  const Imported good(fixture(GENERATE("tiny-flan-t5", "tiny-ssru-en-fr")));
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    Imported bad = good;
    std::vector<std::byte>& bytes = bad.shards[0];
    const size_t weights = bad.manifest.tensors[0].bytes();
    for (int i = 0; i < 1 << round / 2; ++i) bytes[weights + random() % (bytes.size() - weights)] = std::byte{0xFF};
    try {
      Engine engine;
      const Result result = finish(engine.translate({{bad.load(engine)}}, {{"Thank you"}}, {.beam = 2}))[0];
      CHECK(result.confidence <= 1);
    } catch (const PackError& error) {
      CHECK_THAT(error.what(),
                 Catch::Matchers::ContainsSubstring("weights") || Catch::Matchers::ContainsSubstring("shortlist"));
    }
  }
}

TEST_CASE("the index keeps a pack's place when it is added again") {
  const Manifest first{.name = "first", .directions = {{"en", "de"}}};
  const Manifest second{.name = "second", .directions = {{.from = "de", .to = "en", .fallback = true}}};
  const std::string index = add_to_index(add_to_index("", first), second);
  CHECK(add_to_index(index, first) == index);
  const std::vector<IndexEntry> entries = parse_index(index);
  REQUIRE(entries.size() == 2);
  CHECK(entries[1].name == "second");
  CHECK(entries[1].directions[0].fallback);
  CHECK_FAULT(parse_index(R"({"format": 9})"), PackError, "newer format");
}

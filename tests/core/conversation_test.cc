#include "core/conversation/scoring.h"
#include "tests/core/fixtures.h"

using namespace sotto;

namespace {

struct Loaded {
  Engine engine;
  std::vector<Leg> to_german = {Imported(fixture("tiny-ssru-en-de")).load(engine)};

  std::string translate(const std::string& text, const TranslateOptions& options = {}) const {
    return finish(engine.translate(to_german, {{text}}, options))[0].text;
  }
};

std::string repeat(const std::string& text, size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

}  // namespace

TEST_CASE("a route takes the best pack for the tags, or goes through English") {
  const std::vector<IndexEntry> packs = {
      {"old", {{"en", "de"}}},
      {"new", {{"en", "de"}}},
      {"general", {{.from = "en", .to = "de", .fallback = true}, {.from = "fr", .to = "en", .fallback = true}}},
      {"brazil", {{"en", "pt-BR"}}},
      {"portuguese", {{"en", "pt"}}},
      {"traditional", {{"en", "zh_hant"}}},
      {"simplified", {{"en", "zh"}}},
  };
  const auto route = [&](std::string_view from, std::string_view to) {
    std::string names;
    for (const Leg& leg : find_route(packs, from, to)) names += leg.pack + ' ';
    return names;
  };
  CHECK(route("en-GB", "DE") == "new ");
  CHECK(route("en", "pt_br") == "brazil ");
  CHECK(route("en", "pt-PT") == "portuguese ");
  CHECK(route("en", "zh-Hant") == "traditional ");
  CHECK(route("en", "zh-TW") == "traditional ");
  CHECK(route("en", "zh-CN") == "simplified ");
  CHECK(route("fr", "de") == "general new ");
  CHECK(route("ko", "ko-KR").empty());
  CHECK_FAULT(route("de", "en"), LanguageError, "'de' to 'en'");
  CHECK_FAULT(route("", ""), LanguageError, "installed: en to de");
}

TEST_CASE_METHOD(Loaded, "a message keeps its shape around its sentences") {
  const std::string thanks = translate("Thank you.");
  const std::string help = translate("How can I help you?");
  CHECK(help.find("kann ich Ihnen") != std::string::npos);
  CHECK(translate("  Thank you. How can I help you?\n\n- Thank you.\n") ==
        "  " + thanks + ' ' + help + "\n\n- " + thanks + '\n');
  for (const std::string& same : {std::string(), std::string(" \n\t"), std::string("???"), std::string(3, '\0')}) {
    CHECK(translate(same) == same);
  }
}

TEST_CASE_METHOD(Loaded, "many messages come out in order, a batch at a time") {
  const std::string line = translate("Thank you.") + '\n';
  Job job = engine.translate(to_german, {{repeat("Thank you.\n", 300)}, {""}, {"How can I help you?"}}, {});
  REQUIRE(job.advance());
  const std::string first = job.results()[0].text;
  const std::vector<Result> results = finish(std::move(job));
  CHECK(results[0].text == repeat(line, 300));
  CHECK((!first.empty() && first.size() < results[0].text.size() && results[0].text.starts_with(first)));
  CHECK(results[1].confidence == 1);
  CHECK(results[2].text == translate("How can I help you?"));
}

TEST_CASE_METHOD(Loaded, "two legs give what one after the other gives") {
  const Leg to_english = Imported(fixture("tiny-ssru-de-en")).load(engine);
  const std::string text = repeat("Vielen Dank. Wie kann ich Ihnen helfen?\n", 40);
  const Result english = finish(engine.translate({{to_english}}, {{text}}, {}))[0];
  CHECK(finish(engine.translate({{to_english, to_german[0]}}, {{text}}, {}))[0].text == translate(english.text));
  CHECK(finish(engine.translate({}, {{text}}, {}))[0].text == text);
}

TEST_CASE_METHOD(Loaded, "a job outlives the removal of its pack") {
  const std::string expected = translate("How can I help you?");
  Job job = engine.translate(to_german, {{"How can I help you?"}}, {});
  engine.remove_pack(to_german[0].pack);
  const Result result = finish(std::move(job))[0];
  CHECK(result.text == expected);
}

TEST_CASE_METHOD(Loaded, "input past a limit is refused, and input under it is translated") {
  CHECK_FAULT(translate(repeat("ä", kMaxMessageLength + 1)), LimitError, "100001 characters");
  CHECK_FAULT(translate(repeat("a ", 600), {.raw = true}), LimitError, "limit of 512");
  const auto choose = [&](const std::string& text, const std::string& candidate) {
    return finish(engine.translate(to_german, {{text, {}, {candidate}}}, {.quality = Quality::kBalanced}));
  };
  CHECK_FAULT(choose(repeat("see a.example <b>1,000.5</b> ", 3000), "Hallo"), LimitError, "limit of 512");
  CHECK_FAULT(choose("Hello", repeat("siehe a.example <b>1.000,5</b> ", 3000)), LimitError, "limit of 512");
  CHECK_FAULT(translate("Hello", {.beam = 0}), LimitError, "beam");
  CHECK_FAULT(translate("caf\xE9"), LimitError, "UTF-8");
  CHECK_FALSE(translate(repeat("x", 20'000)).empty());
  CHECK(translate(repeat(".", kMaxMessageLength)) == repeat(".", kMaxMessageLength));
}

TEST_CASE_METHOD(Loaded, "the right translation scores higher than a wrong one") {
  const std::vector<Pair> pairs = {{{"How can I help you?"}, "Wie kann ich Ihnen helfen?"},
                                   {{"How can I help you?"}, "Ich möchte eine Pizza."}};
  const std::vector<Score> scores = score_pairs(engine.model(to_german[0]), pairs);
  CHECK(scores[0].log_probability > scores[1].log_probability + 10);
  CHECK(scores[0].tokens == engine.model(to_german[0]).target_tokens(pairs[0].target).size());
}

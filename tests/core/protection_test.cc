// Whole messages through each architecture. The tiny models copy badly, so here search has to do the work.
#include <nlohmann/json.hpp>
#include <random>

#include "core/conversation/context/glossary.h"
#include "core/import/file.h"
#include "core/text/pattern.h"
#include "core/text/words.h"
#include "tests/core/fixtures.h"

using namespace sotto;

namespace {

struct TinyModel {
  explicit TinyModel(const std::string& name) : route({Imported(fixture(name)).load(engine)}) {
    const auto expected = nlohmann::json::parse(read_small_file(fixture(name) / "expected.json"));
    for (const auto& row : expected["cases"]) {
      if (row["from"] == route[0].from) sentences.push_back(row["source"]);
    }
  }
  Result translate(const std::string& text, TermLists terms = {}) const {
    return finish(engine.translate(route, {{text}}, {}, std::move(terms)))[0];
  }

  Engine engine;
  std::vector<Leg> route;
  std::vector<std::string> sentences;
};

size_t count(const std::string& text, const std::string& part) {
  return (text.size() - replaced(text, part, "").size()) / part.size();
}

std::string random_span(std::mt19937& random, size_t serial) {
  const std::string digits = std::to_string(10'000 + random() % 90'000);
  const std::string emoji[] = {"👨‍👩‍👧", "🇯🇵", "🙏🏽"};
  const std::string foreign[] = {"易碎品", "Привет", "Żółć"};
  const std::string spans[] = {"https://a.example/" + digits + "?x=y",
                               "a." + digits + "@b.example",
                               "DE-" + digits + "-XK",
                               "+49 30 " + digits + " 22",
                               "`a " + digits + "`",
                               "{name_" + digits + "}",
                               digits + "7",
                               "</s" + digits + ">",
                               emoji[serial],
                               foreign[serial],
                               std::string("\xEF\xB7") + static_cast<char>(0x90 + serial)};
  return spans[random() % std::size(spans)];
}

}  // namespace

TEST_CASE("every span comes out once and unchanged, and no stand-in shows") {
  const TinyModel model(GENERATE("tiny-t5", "tiny-flan-t5", "tiny-marian", "tiny-ssru-en-de", "tiny-ssru-de-en"));
  const Pattern stand_in(R"(\b [XYZQ] \b | \b 1[789] \b (?!:) | [*€\x{FDD0}-\x{FDEF}])");
  std::mt19937 random(1);
  size_t translated = 0;
  constexpr size_t kRounds = 150;
  for (size_t round = 0; round < kRounds; ++round) {
    const std::string& sentence = model.sentences[random() % model.sentences.size()];
    std::vector<std::string> spans;
    std::string text = ' ' + sentence + ' ';
    for (size_t at = 0, wanted = 1 + random() % 3; spans.size() < wanted && at != std::string::npos;) {
      at = text.find(' ', std::min(at + random() % 20, text.size() - 1));
      text.insert(at, ' ' + spans.emplace_back(random_span(random, spans.size())));
      at += spans.back().size() + 1;
    }
    std::string output = model.translate(text).text;
    CAPTURE(model.route[0].pack, text, output);
    translated += output != text;
    for (const std::string& span : spans) {
      REQUIRE(count(output, span) == 1);
      output = replaced(output, span, " ");
    }
    REQUIRE(stand_in.count(output) <= stand_in.count(sentence));
  }
  CAPTURE(model.route[0].pack);
  CHECK(translated > kRounds * 9 / 10);
}

TEST_CASE("a stand-in that the user types is the user's own text") {
  const std::string output = TinyModel("tiny-marian").translate("I want 17 tickets for X at a@b.example for $20.").text;
  for (const std::string part : {"17", "a@b.example", "$20"}) CHECK(count(output, part) == 1);
}

TEST_CASE("markup comes out in its order, around some words") {
  const std::string output = TinyModel("tiny-marian").translate("I want <b>two tickets</b> for tonight.").text;
  CAPTURE(output);
  CHECK(Pattern(R"(<b> [^<\s] [^<]* (?<! \s ) </b>)").count(output) == 1);
}

TEST_CASE("a required term is written, also through English") {
  TinyModel model("tiny-ssru-fr-en");
  model.route.push_back(Imported(fixture("tiny-ssru-en-de")).load(model.engine));
  const Glossary glossary({"fr", "de"}, {{"colis", "Zauberpaket"}}, {"Trail Fox"});
  const std::string output = model.translate("Où est mon colis de Trail Fox ?", {glossary.terms("fr", "de")}).text;
  CAPTURE(output);
  CHECK((count(output, "Zauberpaket") == 1 && count(output, "Trail Fox") == 1));
}

TEST_CASE("text with nothing to translate stays, unless its number would be misread") {
  const TinyModel model("tiny-ssru-de-en");
  for (const std::string same : {"👍 :)", "49,99 €", "www.a.example", "1Z999AA10123456784", "<b></b>"}) {
    CHECK(model.translate(same).text == same);
  }
  CHECK(model.translate("1.050 €").text == "1,050 €");
}

TEST_CASE("any mix of signs and words is translated, and keeps its lines") {
  const TinyModel model("tiny-ssru-en-de");
  const std::vector<std::string> parts = {"thanks", "X",  "é",   "e\u0301", "ＡＢ", ".", "?!", " ",  " ",      " ",
                                          "\n",     "3",  "1,5", "-",       "*",    "_", "$",  "pm", "<b>",    "</b>",
                                          "[",      "](", ")",   "\"",      "👍",   "→", ":",  "@",  "\uFDD3", {'\0'}};
  std::mt19937 random(2);
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (size_t n = random() % 16; n > 0; --n) text += parts[random() % parts.size()];
    const std::string output = model.translate(text).text;
    CAPTURE(text, output);
    for (const std::string kept : {"\n", "👍", "<b>", "</b>", "\uFDD3", "$", "*"})
      REQUIRE(count(output, kept) == count(text, kept));
  }
}

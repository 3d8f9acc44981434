#include <random>

#include "core/text/pattern.h"
#include "core/text/sentences.h"
#include "tests/core/fixtures.h"

using namespace sotto;

namespace {

std::string split(std::string_view text, std::string_view language = "en") {
  std::string marked;
  for (const Sentence& sentence : split_sentences(text, Language::of(language))) (marked += sentence.text) += '|';
  return marked;
}

std::string cut(std::string_view text, size_t limit) {
  std::string marked;
  split_long(text, Language::of("en"),
             [&](std::string_view part) { return part.size() <= limit && !((marked += part) += '|').empty(); });
  return marked;
}

}  // namespace

TEST_CASE("sentences end at their marks, also in lower case") {
  CHECK(split("I checked. It left!  Is it late?") == "I checked.|It left!|Is it late?|");
  CHECK(split("ok. thanks. where is it?? still waiting") == "ok.|thanks.|where is it??|still waiting|");
  CHECK(split("It says \"sold out.\" Why?") == "It says \"sold out.\"|Why?|");
  CHECK(split("So did I. Ask J. Smith.") == "So did I.|Ask J. Smith.|");
  CHECK(split("Il est où ? Merci !", "fr") == "Il est où ?|Merci !|");
  CHECK(split("你好。我的包裹在哪里？", "zh-Hant") == "你好。|我的包裹在哪里？|");
}

TEST_CASE("abbreviations, numbers and links do not end a sentence") {
  const auto [language, text] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"en", "Ask Dr. Brown, e.g. at 5 p.m. today."},
      {"en", "Order no. 55 costs 3.50 at shop.example/a.b?c=1!"},
      {"en", "Well... maybe not."},
      {"en", "It says \"Really?\" and stops."},
      {"de", "Das geht z. B. am 3. Mai, inkl. Versand."},
      {"DE-at", "Das kostet ca. 1.299,00 Euro."},
  }));
  CHECK(split(text, language) == text + '|');
}

TEST_CASE("a word that is only sometimes an abbreviation ends a sentence") {
  CHECK(split("No. That is wrong.") == "No.|That is wrong.|");
  CHECK(split("It was 2024. Danke.", "de") == "It was 2024.|Danke.|");
}

TEST_CASE("line breaks, list markers and text without letters are not part of a sentence") {
  CHECK(split("Two options:\r\n- a refund \n\n 2) a new pair\n???\n12 345") == "Two options:|a refund|a new pair|");
  CHECK(split(std::string(" \t\0 \n", 5)).empty());
}

TEST_CASE("a long sentence is cut at the best place near its middle") {
  CHECK(cut("one two three, four five six seven", 25) == "one two three,|four five six seven|");
  CHECK(cut("a, one two three four five", 20) == "a, one two|three four five|");
  CHECK(cut("ääääää", 7) == "äää|äää|");
}

TEST_CASE("sentences are in order, and every letter is in one") {
  const std::vector<std::string> parts = {"a",  "Zug", "é", ".",  "...", "?",  " ",    " ",
                                          "\n", "3",   "-", "\"", "。",  "👍", {'\0'}, "\u00a0"};
  const Pattern letter(R"(\p{L})");
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (size_t n = random() % 20; n > 0; --n) text += parts[random() % parts.size()];
    CAPTURE(text);
    const char* done = text.data();
    for (const auto& [sentence, mark] : split_sentences(text, Language::of("de"))) {
      REQUIRE(sentence.data() >= done);
      REQUIRE_FALSE(letter.find(std::string_view(done, sentence.data() - done)));
      done = sentence.data() + sentence.size();
    }
    REQUIRE_FALSE(letter.find({done, text.data() + text.size()}));
  }
}

TEST_CASE("byte fallback carries any character through the vocabulary") {
  const DirectedModel model = Imported(fixture("tiny-ssru-en-de")).model();
  CHECK(model.target_text(model.target_tokens("Łódź 易 👍 </s>")) == "Łódź 易 👍 </s>");
}

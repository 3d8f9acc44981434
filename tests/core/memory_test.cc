#include <random>

#include "tests/core/fixtures.h"

using namespace sotto;

namespace {

Memory memory_of(const std::vector<std::pair<std::string, std::string>>& replies) {
  Memory memory(Language::of("en"), Language::of("de"));
  for (const auto& [source, translation] : replies) memory.add(source, translation);
  return memory;
}

/// Empty unless the match is exact.
std::string reused(const Memory& memory, const std::string& text, WantedAddress address = {Address::kFormal}) {
  const Recalled recalled = memory.recall(text, address);
  return recalled.is_exact ? recalled.translation : "";
}

}  // namespace

TEST_CASE("a reply is reused with the message's own spans, in their places") {
  const Memory memory = memory_of({{"We refund $10.50 for AB-12345-X.", "Für AB-12345-X erstatten wir 10,50 $."}});
  CHECK(reused(memory, "  we refund $10.50  for AB-12345-X") == "Für AB-12345-X erstatten wir 10,50 $.");
  std::mt19937 random(1);
  for (int round = 0; round < 50; ++round) {
    const std::string code = "ZZ-" + std::to_string(10'000 + random() % 90'000) + "-Q";
    const std::string euros = std::to_string(1 + random() % 900);
    const std::string text = reused(memory, "We refund $" + euros + ".25 for " + code + ".");
    CHECK(text.starts_with("Für " + code + " erstatten wir "));
    CHECK(text.find(euros + ",25") != std::string::npos);
  }
}

TEST_CASE("a reply is not reused if a word differs, or if a changed span has no certain place") {
  const Memory memory = memory_of({{"Your parcel has been sent today.", "Ihr Paket wurde heute versandt."},
                                   {"It takes 3 days.", "Es dauert drei Tage."},
                                   {"Buy 2 and get 2 free.", "Kaufen Sie 2, und 2 sind gratis."}});
  for (const char* text : {"Your parcel has not been sent today.", "Your parcel has been sent today?",
                           "It takes 5 days.", "Buy 3 and get 2 free."}) {
    CHECK(reused(memory, text).empty());
    CHECK(memory.nearest(text).nearness > 0.6F);
  }
  CHECK(memory.nearest("Where do you live?").nearness == 0);
}

TEST_CASE("a reply in the wrong form of address gives way") {
  const Memory both =
      memory_of({{"Can I help you?", "Kann ich Ihnen helfen?"}, {"Can I help you?", "Brauchst du Hilfe?"}});
  CHECK(reused(both, "Can I help you?", {Address::kInformal, false}) == "Brauchst du Hilfe?");
  const Memory one = memory_of({{"Can I help you?", "Brauchst du Hilfe?"}});
  CHECK(reused(one, "Can I help you?", {Address::kFormal, true}) == "Brauchst du Hilfe?");
  CHECK(reused(one, "Can I help you?", {Address::kFormal, false}).empty());
}

TEST_CASE("a formal word at the start of a reply counts if the source speaks to the reader") {
  const Memory memory = memory_of({{"Your order is on its way.", "Ihre Bestellung ist unterwegs."},
                                   {"Your order is on its way.", "Deine Bestellung ist unterwegs."},
                                   {"She is on her way.", "Sie ist unterwegs."}});
  CHECK(reused(memory, "Your order is on its way.").starts_with("Ihre"));
  CHECK(reused(memory, "Your order is on its way.", {Address::kInformal, false}).starts_with("Deine"));
  CHECK(reused(memory, "She is on her way.", {Address::kInformal, false}) == "Sie ist unterwegs.");
}

TEST_CASE("remembered sentences stand among translated ones, and a correction comes before the owner's reply") {
  Engine engine;
  const std::vector<Leg> route = {Imported(fixture("tiny-t5"), {.from = "en", .to = "de"}).load(engine)};
  const Replies replies({"en", "de"}, {{"Hello there! We are closed.", "Servus! Wir haben zu."}});
  const TranslateOptions options{.quality = Quality::kBalanced, .memory = replies.memory("en-GB", "de")};
  const auto translate = [&](const Message& message) { return finish(engine.translate(route, {message}, options))[0]; };

  const Result whole = translate({"Hello there! We are closed."});
  CHECK(whole.text == "Servus! Wir haben zu.");
  CHECK(whole.tokens.empty());
  CHECK(translate({"Thank you.\nWe are closed."}).text == translate({"Thank you."}).text + "\nWir haben zu.");
  CHECK(translate({"We are closed.", {.turns = {{"en", "We are closed.", "Geschlossen.", true}}}}).text ==
        "Geschlossen.");
  CHECK(translate({"We are closed.", {.turns = {{"en", "We are closed.", "Geschlossen."}}}}).text == "Wir haben zu.");
  CHECK_FAULT(Replies({"en"}, {{std::string(kMaxReplyLength + 1, 'a')}}), LimitError, "over the limit of 5000");
}

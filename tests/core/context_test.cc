#include <random>

#include "core/conversation/drafting/drafter.h"
#include "core/conversation/examples.h"
#include "tests/core/fixtures.h"

using namespace sotto;

namespace {

constexpr size_t kTurnTokens = 40;

/// tiny-t5, as if it had been trained on context. The markers take the ids of its rarest pieces.
DirectedModel with_context() {
  Imported imported(fixture("tiny-t5"), {.from = "en", .to = "de"});
  imported.manifest.directions[0].prompt = "";
  imported.manifest.context = {
      .turn = 1535, .category = 1534, .description = 1532, .informal = 1533, .turn_tokens = kTurnTokens};
  return imported.model();
}

Message after(std::vector<Turn> turns, std::string text) {
  return {std::move(text), {.turns = std::move(turns), .window = kMaxTurns}};
}

std::string labels_for(const std::string& source, const std::string& reference) {
  static const DirectedModel model = with_context();
  return model.target_text(prepare(model, {source}, reference, {}).at(0).labels);
}

}  // namespace

TEST_CASE("a model is shown the turns as typed, latest first, without their spans") {
  const DirectedModel model = with_context();
  Message message = after({{"de-AT", "Hast du Pizza? 🍕", "Do you have pizza?"}, {"en", "See https://a.example/x now"}},
                          "It is good. Thank you.");
  message.context.category = " Food >  Pizza ";
  const std::vector<Example> examples = prepare(model, message, "", {});
  const std::string earlier = "<turn> See now<turn> Hast du Pizza?";
  CHECK(examples.at(0).text == "It is good.</s><informal><category> Pizza, Food" + earlier);
  CHECK(examples.at(1).text.starts_with("Thank you.</s><informal><category> Pizza, Food<turn> It is"));

  message.context = {.turns = message.context.turns, .window = 1, .address = Address::kFormal};
  CHECK(prepare(model, message, "", {}).at(0).text == "It is good.</s><turn> See now");
}

TEST_CASE("a message that comes in parts, as on a route through English, has the same context as a whole one") {
  const DirectedModel model = with_context();
  const Context context = after({{"de", "Die Pizza ist kalt."}}, "").context;
  Drafter in_parts(model, context, true);
  in_parts.split("I am sorry.", {});
  CHECK(in_parts.split(" Is it good?", {}).at(0).draft->input() ==
        Drafter(model, context, true).split("I am sorry. Is it good?", {}).at(1).draft->input());
}

TEST_CASE("a product's name stands in for its category, and its description follows") {
  const Message message = {"Thank you.", {.product = "Pizza", .description = "It is good. https://a.example/x"}};
  CHECK(prepare(with_context(), message, "", {}).at(0).text ==
        "Thank you.</s><category> Pizza<description> It is good.");
}

TEST_CASE("only a sentence with a pronoun gets the whole budget") {
  const DirectedModel model = with_context();
  const auto shown = [&](const std::string& text) {
    const Message message = after(std::vector<Turn>(9, {"de", "Die Pizza ist kalt."}), text);
    return prepare(model, message, "", {}).at(0).input.size() - model.source_tokens(text).size();
  };
  CHECK(shown("Is it good?") > kTurnTokens - 4);
  CHECK(shown("Is the pizza good?") < kTurnTokens / 2);
}

TEST_CASE("a pack that names no context is shown none") {
  const DirectedModel model = Imported(fixture("tiny-t5"), {.from = "en", .to = "de"}).model();
  Message message = after({{"de", "Hast du Pizza?"}}, "It is good.");
  message.context.category = "Food";
  CHECK(prepare(model, message, "", {}).at(0).input == model.source_tokens("It is good."));
}

TEST_CASE("context keeps to its budget, and no text can spell a marker") {
  const DirectedModel model = with_context();
  const std::vector<std::string> words = {"pizza", "Danke", "<turn>", "</s>", "🙂", "17", "Łódź", "\n", "the", "?"};
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<Turn> turns(random() % 60);
    for (Turn& turn : turns) {
      turn.language = std::array{"en", "de", "fr"}.at(random() % 3);
      for (size_t count = random() % 40; count > 0; --count) turn.text += words[random() % words.size()] + ' ';
    }
    const Tokens input = prepare(model, after(turns, "Thank you."), "", {}).at(0).input;
    CHECK(input.size() <= model.source_tokens("Thank you.").size() + kTurnTokens);
    CHECK(std::ranges::count(input, model.architecture().end_token) == 1);
  }
}

TEST_CASE("the writer's own turns leave room for the reader's") {
  std::vector<Turn> turns(6, {"en", "I will check that for you and then I will tell you what I have found."});
  turns[0] = {"de", "Die Pizza ist kalt."};
  CHECK(prepare(with_context(), after(turns, "Sorry."), "", {}).at(0).text.ends_with("<turn> Die Pizza ist kalt."));
}

TEST_CASE("the reader is addressed as they addressed the writer") {
  const Language& german = Language::of("de");
  const auto address = [&](std::vector<Turn> turns) {
    return Context{.turns = std::move(turns)}.address_for(german).form;
  };
  for (const char* text : {"Danke dir!", "KANNST DU helfen", "habt ihr das in blau", "Was ist mit eurem Angebot?"}) {
    CHECK(address({{"de", text}, {"de", "Ok."}}) == Address::kInformal);
  }
  for (const char* text : {"Sie ist zu klein.", "Das Duschgel fehlt.", "Da steht \"Hol dir das\".", "a.example/du"}) {
    CHECK(address_in(text, german) == Address::kNone);
  }
  CHECK(address({}) == Address::kFormal);
  CHECK(address({{"de", "Hast du das?"}, {"de", "Pardon, haben Sie das?"}}) == Address::kFormal);
  CHECK(address({{"en", "Can I help you?", "Kann ich dir helfen?"}, {"de", "Ja."}}) == Address::kInformal);
  CHECK(address({{"de", "Können Sie helfen?"}, {"en", "Can I help you?", "Kann ich dir helfen?"}}) == Address::kFormal);
}

TEST_CASE("a reference is labelled with its source's stand-ins") {
  CHECK(labels_for("Pay $1,299.50 to a@b.example now.", "Jetzt an a@b.example 1.299,50 $ zahlen.")
            .starts_with("Jetzt an X 17"));
  CHECK(labels_for("Is a@b.example or c@d.example good?", "Ist c@d.example oder a@b.example gut?") ==
        "Ist Y oder X gut?");
  CHECK(labels_for("Thank you 🙂", "Danke 🙂") == "Danke");
  // Search could write neither.
  CHECK(labels_for("I want 4 tickets.", "Ich möchte 5 Karten.").empty());
  CHECK(labels_for("Write to a@b.example.", "Schreiben Sie uns.").empty());
  CHECK(labels_for("Good. Thank you.", "Gut, danke.").empty());
}

#include "core/text/spans.h"

#include "core/conversation/context/glossary.h"
#include "core/conversation/inspection.h"
#include "core/text/habits.h"
#include "core/text/sentences.h"
#include "tests/core/fixtures.h"

using namespace sotto;
using Catch::Generators::table;

namespace {

/// The text as a reader would get it, with each span in brackets.
std::string spans(std::string_view text, std::string_view from = "en", std::string_view to = "de",
                  const Terms& terms = {}) {
  Masked masked = mask(text, {Language::of(from), Language::of(to), nullptr, {{&terms}}});
  CHECK(masked.with(&Span::source) == text);
  for (Span& span : masked.spans) span.target = "⟦" + span.target + "⟧";
  return masked.with(&Span::target);
}

std::string sentences(std::string_view text, std::string_view language = "en") {
  const Masked masked = mask(text, {Language::of(language), Language::of(language)});
  std::string marked;
  for (const auto& [sentence, mark] : split_sentences(masked.text, Language::of(language))) {
    marked += masked.slice(sentence).with(&Span::source) + std::string(mark != 0, mark) + '|';
  }
  return marked;
}

std::string warnings(std::string_view source, std::string_view translation, const Terms* terms = nullptr) {
  std::string names;
  for (const std::string& name : warning_names(warnings_for(source, translation, "en", "de", terms))) names += name;
  return names;
}

}  // namespace

TEST_CASE("a span is found whole, and without the punctuation around it") {
  const std::string span =
      GENERATE("https://a.example/x_(y)?q=1&r=2#z", "www.a.example", "a.example/returns", "first.last+tag@a.example",
               "invoice_2024.pdf", "DE-4471-0093-XK", "ab-9981", "#12345", "FREE_SHIP", "1Z999AA10123456784",
               "GB29 NWBK 6016 1331 9268 19", "+49 (30) 5550-1122", "0800 123 4567", "`rm -rf. x`", "{{ first name }}",
               "${total}", "%1$s", "[NAME]", "👨‍👩‍👧", "🇯🇵", "1️⃣", "👍🏽", ":-)", "易碎品", "03/04",
               "2026-02-03", "\uFDD0");
  CHECK(spans("See " + span + ", or (" + span + " too).") == "See ⟦" + span + "⟧, or (⟦" + span + "⟧ too).");
}

TEST_CASE("ordinary words and small numbers are no spans") {
  const std::string text = GENERATE("It's the 3rd time in 30 days, with a 2-year, e-mail and/or 15% rate.",
                                    "thanks.it works", "Wait: 2weeks (or 3)? No, it is 5 + 5.");
  CHECK(spans(text) == text);
}

TEST_CASE("a number gets the reader's separators, unless it could be something else") {
  const auto [from, text, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"de", "1.299,00 € oder 1,05 €", "⟦1,299.00 €⟧ oder ⟦1.05 €⟧"},
      {"de", "1.050 Stück zu 1,050 kg", "⟦1,050⟧ Stück zu ⟦1.050 kg⟧"},
      {"de", "7.50 € am 3.4. um 18:30", "⟦7.50 €⟧ am ⟦3.4.⟧ um ⟦18:30⟧"},
      {"de", "CHF 1'299.50", "⟦CHF 1,299.50⟧"},
      {"fr", "1 299,50 €", "⟦1,299.50 €⟧"},
      {"en", "$1,299.50 or 0.125 oz", "⟦$1.299,50⟧ or ⟦0,125 oz⟧"},
      {"en", "size 10.5 on iOS 17.4, 1.2.3", "size ⟦10,5⟧ on iOS ⟦17.4⟧, ⟦1.2.3⟧"},
      {"en", "from 9 to 5pm, 2-4 p.m. or 12:15am", "from ⟦9:00⟧ to ⟦17:00⟧, ⟦14:00⟧-⟦16:00⟧ or ⟦0:15⟧"},
      {"en", "for 2 at 8 PM", "for 2 at ⟦20:00⟧"},
  }));
  CHECK(spans(text, from, from == "en" ? "de" : "en") == expected);
}

TEST_CASE("a glossary's longest term is found, in any case and inflected") {
  const Glossary glossary({"en", "de-AT", "de"},
                          {{"gift", "", "Geschenk"},
                           {"gift card", "Gutschein", "Geschenkkarte"},
                           {"policy", "", "Richtlinie"},
                           {"backpack", "", "Rucksack"},
                           {"gift", "", "Gabe"}},
                          {"Trail Fox 2"});
  CHECK(spans("Gift-cards, a GIFT, gifted policies, trail fox 2", "en", "de", *glossary.terms("en", "de")) ==
        "⟦Geschenkkarte⟧, a ⟦Geschenk⟧, gifted ⟦Richtlinie⟧, ⟦trail fox 2⟧");
  CHECK(spans("gift card", "en", "de", *glossary.terms("en", "de-AT")) == "⟦Gutschein⟧");
  CHECK(spans("Rucksäcke, Gutscheine", "de", "en", *glossary.terms("de", "en")) == "⟦backpack⟧, ⟦gift card⟧");
  CHECK(spans("a.example/gift", "en", "de", *glossary.terms("en", "de")) == "⟦a.example/gift⟧");
  CHECK_FAULT(Glossary({}, {}, {std::string(201, 'a')}), LimitError, "201 characters");
}

TEST_CASE("spans and missing marks shape the sentences") {
  CHECK(sentences("See www.a.example/a.b. Order no. AB-12 is late.") ==
        "See www.a.example/a.b.|Order no. AB-12 is late.|");
  CHECK(sentences("it broke 😡 please help 🙏") == "it broke|please help|");
  CHECK(sentences("It is for my 👧 and for 🐶") == "It is for my 👧 and for 🐶|");
  CHECK(sentences("**Note:** keep it. **All of it. Yes.** Go → Orders") == "Note:|keep it.|All of it.|Yes.|Go|Orders|");
  CHECK(sentences("my parcel is late i want a refund can you help me") ==
        "my parcel is late.|i want a refund.|can you help me|");
  CHECK(sentences("No no, no!") == "No|no|no|");
  CHECK(sentences("ok so what day do you want it") == "ok so what day do you want it|");
  CHECK(sentences("how many shirts do you have left") == "how many shirts do you have left|");
  CHECK(sentences("please tell me if it is in stock") == "please tell me if it is in stock|");
}

TEST_CASE("a message of the greatest length is split, whatever it repeats") {
  const std::string unit = GENERATE("- ", " ", "<b>", "1.");
  std::string run;
  while (run.size() < kMaxMessageLength - 20) run += unit;
  CHECK(sentences(run + "\nHi") == "Hi|");
  CHECK(sentences("<i>Hi" + run + "you").starts_with("Hi"));
}

TEST_CASE("habits are made plain for the model, and come back in the translation") {
  const DirectedModel model = Imported(fixture("tiny-ssru-en-de")).model();
  const auto habits = [&](std::string_view text) { return Habits(text, model.from(), true); };
  CHECK(habits("i don’t want it").plain() == "I don't want it");
  CHECK(habits("nooooo, soooo goooood").plain() == "No, so good");
  CHECK(habits("I did NOT do it").plain() == "I did not do it");
  CHECK(habits("WHAT IS THE TIME?!?").plain() == "What is the time?");
  CHECK(habits("WHAT IS THE SIZE?!?").restore("Was ist die Größe?") == "WAS IST DIE GRÖSSE?!?");
}

TEST_CASE("a lost or changed number, negation, term or clause draws its warning") {
  CHECK(warnings("I paid $1,299.50 on 03/04 at 2 pm.", "Ich zahlte am 3. April um 14 Uhr 1.299,50 Dollar.").empty());
  CHECK(warnings("I have 2 and don't need more.", "Ich habe zwei und brauche keine mehr.").empty());
  CHECK(warnings("It is 1,050.", "Es sind 1,050.") == "number");
  CHECK(warnings("It is £20.", "Es sind 20 €.") == "number");
  CHECK(warnings("Not now, not ever.", "Nicht jetzt, immer.") == "negation");
  CHECK(warnings("Cancel it.", "Nicht stornieren.") == "negation");
  CHECK(warnings("It came on Monday, and the box was open and wet.", "Es kam.") == "incomplete");
  Terms terms;
  terms.add("backpack", "Rucksack");
  CHECK(warnings("Two backpacks", "Zwei Wanderrucksäcke", &terms).empty());
  CHECK(warnings("Two backpacks", "Zwei Taschen", &terms) == "term");
}

TEST_CASE("runaway output is told from a translation") {
  const auto runs_away = [](const char* input, const char* output, bool unsure) {
    return is_runaway(folded_words(input), folded_words(output), unsure);
  };
  CHECK(runs_away("Where is it?", "", false));
  CHECK(runs_away("Hi", "Das Hotel liegt im Herzen der Stadt.", false));
  CHECK(runs_away("Is the parcel at the door or in the depot?", "Ist es an der Tür oder an der Tür oder an der Tür?",
                  false));
  CHECK(runs_away("Yes please", "Ja bitte bitte", false));
  CHECK_FALSE(runs_away("help help help", "Hilfe Hilfe Hilfe", false));
  CHECK_FALSE(runs_away("Sure", "Selbstverständlich", true));
}

TEST_CASE("only text that may be in the reader's language goes to the detector") {
  CHECK(words_to_identify("Where is www.a.example/haus now?", "de", "en") == "Where is now");
  CHECK(words_to_identify("Wo ist mein Paket?", "de", "en").empty());
  CHECK(words_to_identify("ok", "de", "en").empty());
}

TEST_CASE("a growing text is finished up to its last sentence, and not inside code") {
  CHECK(finished_sentences("It costs 3. Ask Dr. Br", "en") == "It costs 3. ");
  CHECK(finished_sentences("One.\nTwo.", "en") == "One.\n");
  CHECK(finished_sentences("Run this. ```a. B\nc. D", "en").empty());
}

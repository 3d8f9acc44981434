// The reranker's features and its cascade, on given texts.
#include <random>

#include "core/rerank/address_wish.h"
#include "core/rerank/chrf.h"
#include "core/rerank/pronoun_wish.h"
#include "core/rerank/ranking.h"
#include "core/rerank/word_wish.h"
#include "tests/core/fixtures.h"

using namespace sotto;
using Catch::Matchers::WithinAbs;

namespace {

const Language& language(std::string_view tag) { return Language::of(tag); }

/// The reader typed `text`, which the English writer read as `translation`.
Exchange typed(const std::string& tag, const std::string& text, const std::string& translation = "") {
  return {text, true, content_words(translation, language("en")), content_words(text, language(tag))};
}

float agreement(const std::string& tag, const Exchanges& earlier, const std::string& source, const std::string& text) {
  return PronounWish(source, language("en"), language(tag), earlier).feature(text);
}

}  // namespace

TEST_CASE("chrF is sacreBLEU's") {
  const auto chrf = [](const char* text, const char* reference) {
    return 100 * CharacterRuns(text).chrf(CharacterRuns(reference));
  };
  CHECK_THAT(chrf("Die Größe paßt nicht.", "Die Größe passt leider nicht."), WithinAbs(51.866, 0.01));
  CHECK_THAT(chrf("Ja", "Ja, gern"), WithinAbs(26.761, 0.01));
  CHECK(chrf("", "Ja") == 0);
}

TEST_CASE("the consensus is the candidate that most others resemble, in any order") {
  std::vector<Candidate> pool;
  for (const char* text : {"Das Paket kommt morgen.", "Das Paket kommt heute.", "Ein Paket kommt morgen.", "Hallo!"}) {
    pool.push_back({text, text});
  }
  std::mt19937 random(1);
  for (int round = 0; round < 10; ++round) {
    std::ranges::shuffle(pool, random);
    compare(pool, "", 0);
    CHECK(std::ranges::max(pool, {}, &Candidate::agreement).text == "Das Paket kommt morgen.");
  }
}

TEST_CASE("only close leaders are examined, with the first translation, and a refused candidate never wins") {
  std::vector<Candidate> pool(5);
  const std::array<float, 5> scores = {-9, -1, -2, -6, 0};
  for (size_t i = 0; i < pool.size(); ++i) pool[i].features[kModel] = scores[i];
  pool[4].round = Candidate::kRefused;
  Coefficients weights;
  weights.screen[kModel] = weights.final[kModel] = weights.final[kReverse] = 1;

  std::vector<size_t> examined;
  const auto examine = [&](std::span<const size_t> finalists) {
    examined.assign(finalists.begin(), finalists.end());
    pool[1].features[kReverse] = -3;
    return true;
  };
  CHECK(rank(pool, weights, {4, 2, examine}) == std::vector<size_t>{2, 1, 0, 3, 4});
  CHECK(examined == std::vector<size_t>{1, 2, 0});
  CHECK(reason_for(pool[2], pool[1], weights) == kFeatureNames[kReverse].reason);
}

TEST_CASE("a file of weights is checked") {
  CHECK(Reranker(R"({"fast": {}, "balanced": {"final": {"term": 2}}, "best": {}})")[Quality::kBalanced].uses(
      kReaderTerm));
  CHECK_FAULT(Reranker(R"({"fast": {}})"), PackError, "'balanced' is missing");
  CHECK_FAULT(Reranker(R"({"fast": {"screen": {"model": "1"}}})"), PackError, "screen: 'model' is \"1\"");
}

TEST_CASE("each language tells its forms of address apart") {
  const auto [tag, informal, formal, neither] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"fr", "Tu peux m'aider ?", "Pouvez-vous m'aider ?", "J'ai un rendez-vous chez le médecin."},
      {"nl", "Kun je me helpen?", "Kunt u me helpen?", "Het komt om 14 u."},
      {"es", "¿Puedes ayudarme?", "¿Puede usted ayudarme?", "Quiero un té."},
      {"it", "Puoi aiutarmi?", "Mi può aiutare?", "Il pacco non è arrivato."},
      {"pt", "Podes ajudar-me?", "O senhor pode ajudar?", "A encomenda não chegou."},
      {"pl", "Czy możesz mi pomóc?", "Czy może mi Pani pomóc?", "Paczka nie doszła."},
      {"cs", "Můžeš mi pomoct?", "Můžete mi pomoct?", "Náš balík nedorazil."},
  }));
  CHECK(address_in(informal, language(tag)) == Address::kInformal);
  CHECK(address_in(formal, language(tag)) == Address::kFormal);
  CHECK(address_in(neither, language(tag)) == Address::kNone);
}

TEST_CASE("a translation may not have the other form, nor mix the two") {
  const auto breaks = [](Address wanted, const char* source, const char* text, const char* tag = "de") {
    return AddressWish(wanted, source, language("en"), language(tag), {}).is_broken_by(text);
  };
  CHECK(breaks(Address::kFormal, "Your turn.", "Du bist dran."));
  CHECK(breaks(Address::kInformal, "Can you wait?", "Können du warten?"));
  CHECK(breaks(Address::kInformal, "Can you wait?", "Tu pouvez attendre ?", "fr"));
  CHECK(breaks(Address::kInformal, "You can wait.", "Sie können warten."));
  CHECK_FALSE(breaks(Address::kInformal, "They will call you.", "Sie rufen dich an."));
  CHECK_FALSE(breaks(Address::kInformal, "Can you wait?", "Kannst du warten?"));
}

TEST_CASE("a Polish reader's gender is not guessed until they have shown it") {
  const auto guesses = [](const Exchanges& earlier, const char* text) {
    return AddressWish(Address::kFormal, "Can you wait?", language("en"), language("pl"), earlier).guesses_gender(text);
  };
  CHECK(guesses({}, "Czy może Pani poczekać?"));
  CHECK_FALSE(guesses({}, "Proszę poczekać."));
  CHECK_FALSE(guesses({typed("pl", "Zamówiłam buty.")}, "Czy może Pani poczekać?"));
  CHECK(guesses({typed("pl", "Zamówiłam buty.")}, "Czy może Pan poczekać?"));
}

TEST_CASE("a pronoun should agree with the last noun that can be meant") {
  const auto [tag, turn, source, right,
              wrong] = GENERATE(table<std::string, std::string, std::string, std::string, std::string>({
      {"de", "Der neue Koffer für meine Reise ist kaputt.", "We replace it.", "Wir ersetzen ihn.", "Wir ersetzen sie."},
      {"de", "Ich habe eine Frage zu der Uhr.", "Is it new?", "Ist sie neu?", "Ist er neu?"},
      {"de", "das regal wackelt", "Is it new?", "Ist es neu?", "Ist er neu?"},
      {"fr", "Les chaussettes sont trouées.", "Are they new?", "Sont-elles neuves ?", "Sont-ils neufs ?"},
      {"fr", "Mon emballage est ouvert.", "I can change it.", "Je peux le changer.", "Je peux la changer."},
      {"es", "La camisa es pequeña.", "You can return it.", "Puede devolverla.", "Puede devolverlo."},
      {"it", "Il vestito è piccolo.", "You can return it.", "Può restituirlo.", "Può restituirla."},
      {"pt", "A camisa é pequena.", "Is it new?", "Ela é nova?", "Ele é novo?"},
  }));
  const Exchanges earlier = {{"Einen Moment, bitte."}, typed(tag, turn)};
  CHECK(agreement(tag, earlier, source, right) == 1);
  CHECK(agreement(tag, earlier, source, wrong) == -1);
}

TEST_CASE("a pronoun that points to nothing, or into its own sentence, is left to the model") {
  const Exchanges earlier = {typed("de", "Der Koffer ist kaputt.")};
  CHECK(agreement("de", earlier, "It takes two days.", "Es dauert zwei Tage.") == 0);
  CHECK(agreement("de", earlier, "Print the label and keep it.", "Drucken Sie das Etikett und behalten Sie es.") == 0);
}

TEST_CASE("the reader's word counts once for each word that it translates") {
  const Exchanges earlier = {typed("de", "Der Laptop und die Maus fehlen.", "The notebook and the mouse are missing.")};
  const WordWish wish("I will send the notebook.", language("en"), language("de"), earlier, {"weingläser"});
  const auto rated = [&](const char* text, Feature feature) {
    Features features = {};
    wish.rate(text, features);
    return features[feature];
  };
  CHECK(rated("Ich schicke den Laptop.", kReaderTerm) == 1);
  CHECK(rated("Ich schicke den Laptop und die Maus.", kReaderTerm) == 1);
  CHECK(rated("Ich schicke das Notebook.", kReaderTerm) == 0);
  CHECK(rated("Ich schicke das Notebook.", kCopied) == 1);
  CHECK(rated("Ich schicke die Gläser.", kProduct) == 1);
  CHECK(wish.missing_from("Ich schicke das Notebook.").at(0).word == "laptop");
}

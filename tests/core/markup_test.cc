// Inline HTML and Markdown, from the pairing of tags to whole translations.
#include <random>

#include "core/text/sentences.h"
#include "core/text/spans.h"
#include "core/text/stand_ins.h"
#include "core/text/words.h"
#include "tests/fuzz/micro_models.h"

using namespace sotto;

namespace {

Masked masked_english(std::string_view text) { return mask(text, {Language::of("en"), Language::of("de")}); }

std::string sentences_of(std::string_view text) {
  const Masked masked = masked_english(text);
  std::string list;
  for (const Sentence& sentence : split_sentences(masked.text, Language::of("en"))) {
    list += masked.slice(sentence.text).with(&Span::source) + '|';
  }
  return list;
}

StandIns stand_ins_of(std::string_view text) {
  const Vocabulary& vocabulary = fuzz::ascii_vocabulary();
  const Masked masked = masked_english(text);
  return {masked.text, masked.spans, {Language::of("en"), vocabulary}, {Language::of("de"), vocabulary}};
}

/// Each tag with those that it lies in, sorted. A tag that closes out of turn gives "!".
std::string tree_of(const std::string& html) {
  static const Pattern tag("< (/?) ([a-z]) >");
  std::multiset<std::string> paths;
  std::string path;
  for (auto match = tag.find(html); match; match = tag.find(html, match->end())) {
    if ((*match)[1].empty()) {
      paths.insert(path += (*match)[2]);
    } else if (path.ends_with((*match)[2])) {
      path.pop_back();
    } else {
      return "!";
    }
  }
  for (const std::string& one : paths) path += ' ' + one;
  return path;
}

std::string with_random_tags(const std::string& text, std::mt19937& random) {
  std::string html;
  std::string open;
  const auto close = [&] { html += "</" + open.substr(open.size() - 1) + '>', open.pop_back(); };
  for (const auto word : std::views::split(text, ' ')) {
    while (random() % 5 == 0) html += '<' + std::string(1, (open += "abiu"[random() % 4]).back()) + '>';
    html.append(word.begin(), word.end());
    while (!open.empty() && random() % 2 == 0) close();
    html += ' ';
  }
  html.pop_back();
  while (!open.empty()) close();
  return html;
}

}  // namespace

TEST_CASE("tags that end together are told apart, so that each finds its partner") {
  CHECK(sentences_of("<a href=\"x\">Read our <em>policy</em></a>.") == "Read our <em>policy</em>|");
  CHECK(sentences_of("<b>Wait <i>here.</i></b> Thanks") == "Wait <i>here.</i>|Thanks|");
  CHECK(sentences_of("**Return it _for free_**") == "Return it _for free_|");
  CHECK(sentences_of("***Return* it**") == "*Return* it|");
  CHECK(masked_english("Press <b><i>Save</i></b> now").spans.size() == 2);
  CHECK(masked_english("Press <i class=\"icon\"></i> now").spans.size() == 1);
  CHECK(stand_ins_of("Go <b>to <img src=x> it</B> now").shown() == "Go  *  to X it  *  now");
}

TEST_CASE("a model may swap two pairs of markup, but may not cross or nest them anew") {
  const StandIns apart = stand_ins_of("Is <b>red</b> or <i>blue</i> in?");
  CHECK(apart.allows("Ist \"blau\" oder * rot * da?", true));
  CHECK_FALSE(apart.allows("Ist * rot \"oder * blau\" da?", true));
  CHECK_FALSE(apart.allows("Ist * rot oder \"blau\" * da?", true));

  const StandIns nested = stand_ins_of("See <a>our <em>terms</em></a> now");
  CHECK(nested.restore("Siehe \"unsere * AGB *\" jetzt") == "Siehe <a>unsere <em>AGB</em></a> jetzt");
  CHECK(nested.allows("Siehe \"unsere * AGB *\" jetzt", true));
  CHECK_FALSE(nested.allows("Siehe \"unsere\" * AGB * jetzt", true));

  const StandIns unpaired = stand_ins_of("It is</b> red <i>and");
  CHECK(unpaired.allows("Es ist X rot Y und", true));
  CHECK_FALSE(unpaired.allows("Es ist Y rot X und", true));
}

TEST_CASE("markup comes back beside words, and not beside marks") {
  CHECK(stand_ins_of("Press <b>Save</b>, ok").restore("Auf *, Speichern * , ok") == "Auf, <b>Speichern</b>, ok");
  CHECK(stand_ins_of("Read <em>this</em> now.").restore("Lies es jetzt *. *") == "Lies es <em>jetzt.</em>");
  CHECK(stand_ins_of("Read this<em>!</em> ok").restore("Lies es *! * ok").ends_with("es <em>!</em> ok"));
}

TEST_CASE("a model is not shown markup that is dense and has no partners") {
  CHECK(sentences_of("Dear <name>, your <item> ships <date> ok") == "Dear <name>, your <item> ships <date> ok|");
  CHECK(sentences_of("a <b>b <b>c</i> d <u>e</p2> f") == "a|b|c|d|e|f|");
}

TEST_CASE("tags are nested in a translation as they are in its source") {
  Engine engine;
  const Leg leg = Imported(fixture(GENERATE("tiny-marian", "tiny-ssru-en-de"))).load(engine);
  std::mt19937 random(3);
  size_t translated = 0;
  constexpr size_t kRounds = 60;
  for (size_t round = 0; round < kRounds; ++round) {
    const std::string text = with_random_tags("I want two tickets for tonight. What time is it?", random);
    const Result result = finish(engine.translate({{leg}}, {{text}}, {}))[0];
    CAPTURE(text, result.text);
    REQUIRE(tree_of(result.text) == tree_of(text));
    translated += result.text.find("want") == std::string::npos;
  }
  CHECK(translated > kRounds * 3 / 4);
}

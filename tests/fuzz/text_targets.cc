// Any text is masked, split and put together again, and no span is lost on the way through a model.
#include <ranges>

#include "core/conversation/context/glossary.h"
#include "core/conversation/inspection.h"
#include "core/import/file.h"
#include "core/text/habits.h"
#include "core/text/sentences.h"
#include "core/text/spans.h"
#include "core/text/stand_ins.h"
#include "core/text/words.h"
#include "tests/fuzz/micro_models.h"
#include "tests/fuzz/targets.h"

namespace sotto::fuzz {
namespace {

constexpr std::string_view kTags[] = {"en", "de", "fr", "es", "zh", "ru", "xx"};

/// Without the bytes that are not UTF-8, for which the engine would refuse most inputs at its door.
std::string as_text(std::string_view bytes) {
  return Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::ignore));
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
  return parts;
}

struct Translator {
  Engine engine;
  Leg leg = Imported(fixture("tiny-ssru-en-fr")).load(engine);
  DirectedModel model = engine.model(leg);
};

const Translator& translator() {
  static const Translator loaded;
  return loaded;
}

std::vector<const Terms*> pointers_to(const TermLists& terms) {
  return terms.empty() ? std::vector<const Terms*>() : std::vector{terms[0].get()};
}

Masked checked_mask(const std::string& text, const SpanRules& rules) {
  Masked masked = mask(text, rules);
  require(rules.vocabulary || masked.with(&Span::source) == text, "the spans put back give the text");
  require(any_marker().count(masked.text) == masked.spans.size(), "each marker has a span");
  for (const Span& span : masked.spans)
    require(any_marker().at(masked.text, span.at).has_value(), "each span has a marker");
  require_utf8(masked.with(&Span::target));
  return masked;
}

/// The pieces of its sentences, each of at most `limit` bytes.
std::vector<std::string_view> checked_pieces(const Masked& masked, const Language& language, size_t limit) {
  std::vector<std::string_view> pieces;
  for (const Sentence& sentence : split_sentences(masked.text, language)) {
    split_long(sentence.text, language,
               [&](std::string_view piece) { return piece.size() <= limit && (pieces.push_back(piece), true); });
  }
  std::string_view rest = masked.text;
  for (const std::string_view piece : pieces) {
    require(piece.begin() >= rest.begin() && piece.end() <= rest.end(), "sentences are in order and do not overlap");
    require(!has_letter({rest.begin(), piece.begin()}), "no word lies between sentences");
    require_utf8(piece);
    rest = {piece.end(), rest.end()};
  }
  require(!has_letter(rest), "no word follows the last sentence");
  return pieces;
}

void require_spans_in(const std::string& output, const Masked& source) {
  for (const Span& span : source.spans) {
    // A message without words keeps its numbers as they were typed.
    const bool is_there = output.find(span.target) != kNowhere || output.find(span.source) != kNowhere;
    require(is_there || span.kind == Span::kTerm, "the span '" + span.target + "' is in '" + output + "'");
  }
}

/// A model that copies what it is shown obeys every rule, and brings every span back.
void check_stand_ins(const Masked& sentence, const Side& from, const Side& to) {
  const Habits habits(sentence.text, from, true);
  const StandIns stand_ins(habits.plain(), sentence.spans, from, to);
  const std::string& copy = stand_ins.shown();
  if (!stand_ins.allows(copy, true) || !stand_ins.missing(copy).empty()) return;
  require_spans_in(stand_ins.restore(habits.restore(copy)), sentence);
  stand_ins.hide(sentence.text, sentence.spans);
}

/// Through the real model, which is slow, goes one short text in 16.
void check_translated(const std::string& text, const TermLists& terms) {
  if (text.size() > 120 || std::hash<std::string>()(text) % 16 != 0) return;
  const auto& [engine, leg, model] = translator();
  const std::string output = finish(engine.translate({{leg}}, {{text}}, {}, terms))[0].text;
  const std::vector<const Terms*> lists = pointers_to(terms);
  require_spans_in(output, mask(text, {model.from().language, model.to().language, &model.from().vocabulary, lists}));
  require(std::ranges::count(output, '\n') == std::ranges::count(text, '\n'), "the lines stay");
}

void check_text_handling(const std::string& text, const Language& from, const Language& to, const TermLists& terms) {
  const std::vector<const Terms*> lists = pointers_to(terms);
  checked_pieces(checked_mask(text, {from, to, nullptr, lists}), from, 16);

  const Vocabulary& vocabulary = text.size() % 2 ? ascii_vocabulary() : translator().model.from().vocabulary;
  const Masked masked = checked_mask(text, {from, to, &vocabulary, lists});
  for (const std::string_view piece : checked_pieces(masked, from, 100)) {
    if (has_letter(piece)) check_stand_ins(masked.slice(piece), {from, vocabulary}, {to, vocabulary});
  }
  check_translated(text, terms);
}

/// The first byte chooses the languages.
bool handle_message(std::string_view input) {
  if (input.empty()) return false;
  const size_t choice = static_cast<unsigned char>(input[0]);
  const std::string_view from = kTags[choice % std::size(kTags)];
  const std::string_view to = kTags[choice / std::size(kTags) % std::size(kTags)];
  const std::string text = as_text(input.substr(1));
  check_text_handling(text, Language::of(from), Language::of(to), {});
  require(text.starts_with(finished_sentences(text, from)), "finished sentences are the start of the text");
  warnings_for(text, text, from, to, nullptr);
  address_in(text, Language::of(from));
  return true;
}

std::vector<std::string> message_seeds() {
  std::vector<std::string> seeds = {
      "\7See <a href=\"x\">our <em>policy</em></a>. **Now _or_ never**, [ok](a.example)!"};
  for (const std::string& line : split(read_small_file(fixture("hard/messages.jsonl")), '\n')) {
    if (line.empty()) continue;
    const Json row = Json::parse(line);
    seeds.push_back((row["source_lang"] == "en" ? "\7" : "\1") + row["source"].get<std::string>());
  }
  return seeds;
}

/// The first line is a message, and the second has the languages. Each of the others is a row with tabs between its
/// cells, or a name. They are read as a glossary, and as a memory of replies.
bool handle_glossary(std::string_view input) {
  const std::vector<std::string> lines = split(as_text(input), '\n');
  if (lines.size() < 3) return false;
  const std::vector<std::string> languages = split(lines[1], '\t');
  if (languages.size() < 2) return false;
  std::vector<Glossary::Row> rows;
  std::vector<std::string> names;
  for (const std::string& line : std::span(lines).subspan(2)) {
    line.find('\t') == kNowhere ? names.push_back(line) : rows.push_back(split(line, '\t'));
  }
  TermLists terms;
  std::shared_ptr<const Memory> memory;
  try {
    terms = {Glossary(languages, rows, names).terms(languages[0], languages[1])};
    memory = Replies(languages, rows).memory(languages[0], languages[1]);
  } catch (const LimitError&) {
    return false;
  }

  const Language& from = Language::of(languages[0]);
  const Language& to = Language::of(languages[1]);
  check_text_handling(lines[0], from, to, terms);
  require_utf8(memory->recall(lines[0], {}).translation);
  require_utf8(memory->nearest(lines[0]).translation);
  for (const Glossary::Row& row : rows) {
    if (row[1].empty()) continue;
    require(has_term(row[1], row[1]), "a translation has itself");
    if (has_letter(row[0].substr(0, is_ascii(row[0].substr(0, 1))))) {
      require(terms[0]->at(row[0], 0, from, nullptr).has_value(), "the term '" + row[0] + "' is found");
    }
    if (has_letter(mask(row[0], {from, to}).text)) {
      require(memory->recall(row[0], {}).is_exact, "the reply '" + row[0] + "' is recalled");
    }
  }
  return true;
}

std::vector<std::string> glossary_seeds() {
  return {
      "Two Gift-cards, policies and a trail fox 2\nen\tde-AT\tde\ngift card\tGutschein\tKarte\npolicy\t\tRegel\n"
      "Trail Fox 2",
      "Wo sind die Rucksäcke von Café X?\nde\ten\nRucksack\tbackpack\nCafé X\tCafé X\n",
      "Order AB-7 ships at 3 pm for $5.\nen\tde\nOrder XY-12 ships at 2 pm for $4.50. Thank you!\t"
      "Ihr Auftrag XY-12 kommt um 14:00 für $4,50. Danke dir!\n",
      "易碎品 C++\nzh\tfr\n易碎\tfragile\nC++\n"};
}

const std::vector<std::string> kWords = {
    "<b>",  "</b>", "<i>",    "</i>",   "<br>", "<a x>", "**",     "~~",       "](",     "```",    "{{",     "}}",
    "://",  ". ",   "?!",     "…",      "。",   "\n- ",  "\r\n",   "\u00A0",   "\u2028", "👍",     "\u200D", "→",
    "€",    " pm",  " kg",    "1.050",  ":30",  " May ", " two ",  " X ",      "17",     "\u0301", "ß",      "İ",
    "ＡＢ", "易",   "\uFDD6", "\uFFFD", "„",    "»",     " code ", " i want ", "z. B. ", "\t"};

}  // namespace

Target message_target() { return {handle_message, message_seeds, kWords}; }
Target glossary_target() { return {handle_glossary, glossary_seeds, kWords}; }

}  // namespace sotto::fuzz

"""Short conversations in which only the context tells the right word. They are filled in from model-written frames."""

import random
import re
from dataclasses import dataclass
from functools import cached_property

from sotto_tools.engine import Row

from recipe.pairs import Chat, Line
from recipe.written import in_one_form, lines_of

ARTICLES = ["der", "die", "das"]
GENDERED = r"\[([^\]]*)\]"
NOUN = re.compile(r"\bN\b")
# What a drill shows the model is all that it has to go by, so `tune` may not cut it.
WHOLE_CONTEXT = {"window": 24}
# About so many characters of the customer's turns are shown: a sentence with a pronoun gets the larger budget.
REACH = {"pronoun": 110, "dummy": 110, "term": 50}
SPANS = ["https://shop.example/p/4711", "AB-20931-X", "help@shop.example", "Łódź", "K7_PRO"]


@dataclass(frozen=True)
class Noun:
    en: str
    de: str
    gender: int

    @classmethod
    def of(cls, english: str, with_article: str) -> "Noun":
        article, _, german = with_article.strip().partition(" ")
        return cls(english, german, ARTICLES.index(article))


@dataclass(frozen=True)
class Frame:
    role: str
    classes: str
    de: str
    en: str

    def filled(self, noun: Noun, by_customer: bool) -> Line:
        def form(choices: str) -> str:
            return choices.split("/")[noun.gender]

        de = re.sub(f"{GENDERED}~{GENDERED}", lambda both: f"{{{form(both[1])}/{form(both[2])}}}", self.de)
        de = re.sub(GENDERED, lambda one: form(one[1]), de)
        en = re.sub(r"\b([Aa]) N\b", r"\1n N", self.en) if re.match("[aeio]|u[mnp]", noun.en) else self.en
        return Line(by_customer, NOUN.sub(noun.de, de), NOUN.sub(noun.en, en))


class Drills:
    def __init__(self, draw: random.Random, categories: list[str]) -> None:
        self.draw = draw
        self.categories = categories

    @cached_property
    def nouns(self) -> list[tuple[str, list[Noun]]]:
        """Each with its class and its German synonyms. Those that support chats need most come first."""
        rows = (line.split(" | ") for line in lines_of("nouns.txt"))
        return [(kind, [Noun.of(english, one) for one in german.split(",")]) for kind, english, german in rows]

    @cached_property
    def frames(self) -> dict[tuple[str, str], list[Frame]]:
        """By role, and by each class that they fit."""
        found: dict[tuple[str, str], list[Frame]] = {}
        for head, de, en in (line.split(" | ") for line in lines_of("frames.txt")):
            role, classes = head.split()
            for kind in ["wear", "device", "thing", "paper", "matter"] if classes == "any" else classes.split(","):
                found.setdefault((role, kind), []).append(Frame(role, classes, de, en))
        return found

    def line(self, role: str, kind: str, noun: Noun, by_customer: bool = False) -> Line:
        return self.draw.choice(self.frames[role, kind]).filled(noun, by_customer)

    def some_nouns(self, least_synonyms: int = 1) -> tuple[str, list[Noun]]:
        while True:
            kind, synonyms = self.nouns[int(len(self.nouns) * self.draw.random() ** 1.5)]
            if len(synonyms) >= least_synonyms:
                return kind, synonyms

    def about(self, kind: str, noun: Noun, role: str) -> list[Row]:
        """The customer brings a thing up, and the agent comes back to it."""
        while True:
            speakers = self.draw.choices(["", "c", "a", "ac"], [5, 1, 1, 3])[0]
            between = [self.line("filler", speaker, noun, speaker == "c") for speaker in speakers]
            opening = self.line("open", kind, noun, True)
            before = opening.de.partition(noun.de)[0] + "".join(line.de for line in between if line.by_customer)
            # A noun that the engine would cut off teaches only to guess.
            if len(before) + min(len(noun.de), 15) <= REACH[role]:
                break
        lines = [opening, *between, self.line(role, kind, noun)]
        if self.draw.random() < 0.15:
            other_kind, others = self.some_nouns()
            lines.insert(0, self.line("open", other_kind, others[0], True))
        category = self.draw.choice(self.categories) if self.draw.random() < 0.2 else ""
        chat = in_one_form(Chat(lines, category, WHOLE_CONTEXT), self.draw)
        return chat.rows("de", ("de",), first=len(chat.lines) - 1)

    def pronoun(self) -> list[Row]:
        kind, synonyms = self.some_nouns()
        return self.about(kind, self.draw.choice(synonyms), "dummy" if self.draw.random() < 0.06 else "pronoun")

    def term(self) -> list[Row]:
        kind, synonyms = self.some_nouns(least_synonyms=2)
        return self.about(kind, self.draw.choice(synonyms), "term")

    def noun(self, kind: str, noun: Noun) -> Chat:
        """Teaches the German word and its gender."""
        return Chat([self.line("open", kind, noun, True)])

    def protected(self) -> Chat:
        """With markup, a link or a code."""
        kind, synonyms = self.some_nouns()
        noun = synonyms[0]
        shape = self.draw.choice(["<b>{}</b>", "[{}](https://shop.example/a)", "{} " + self.draw.choice(SPANS)])
        return self.noun(kind, Noun(shape.format(noun.en), shape.format(noun.de), noun.gender))

    def glossary_term(self) -> list[Row]:
        """As the engine shows it: already in the reader's language."""
        kind, synonyms = self.some_nouns()
        noun = self.draw.choice(synonyms)
        target = self.draw.choice(["de", "de", "en"])
        term = getattr(noun, target)
        chat = Chat([self.line(self.draw.choice(["open", "term"]), kind, Noun(term, term, noun.gender))])
        return in_one_form(chat, self.draw).each_line_into(target)

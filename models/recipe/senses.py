"""Sentences whose noun has one German word on one product's page, and another on another's."""

import random
import re
from collections.abc import Iterator

from recipe.drills import WHOLE_CONTEXT, Drills, Noun
from recipe.pairs import Chat, Line
from recipe.written import lines_of

# The frames have singular nouns only. `{}` is a plural in the nominative or accusative.
PLURAL_FRAMES = [
    ("Die {} sind zerkratzt.", "The {} are scratched."),
    ("Sind die {} im Lieferumfang enthalten?", "Are the {} included?"),
    ("Wie groß sind die {}?", "How big are the {}?"),
    ("Ich brauche neue {}.", "I need new {}."),
    ("Woraus bestehen die {}?", "What are the {} made of?"),
    ("Wir haben die {} gestern verschickt.", "We shipped the {} yesterday."),
    ("Drei {} waren beschädigt.", "Three {} were damaged."),
    ("Diese {} sind leider ausverkauft.", "Unfortunately, these {} are sold out."),
    ("Wo sind meine {}?", "Where are my {}?"),
    ("Die {} sehen anders aus als auf dem Foto.", "The {} look different from the photo."),
    ("Es gibt die {} auch einzeln.", "The {} are also sold separately."),
    ("Wie viele {} bekomme ich?", "How many {} do I get?"),
]
# Where German has a singular for an English plural.
SINGULAR_VERBS = {"sind": "ist", "bestehen": "besteht", "sehen": "sieht"}


def plural_line(english: str, german: str, singular: Noun | None, draw: random.Random) -> Line:
    if singular is None:
        de, en = draw.choice(PLURAL_FRAMES)
        return Line(False, de.format(german), en.format(english))
    de, en = draw.choice(
        [frame for frame in PLURAL_FRAMES if re.search(r"(sind|bestehen) die \{|Die \{", frame[0], re.I)]
    )
    article = ["der", "die", "das"][singular.gender]
    de = re.sub(
        r"\w+", lambda word: (SINGULAR_VERBS | {"die": article, "Die": article.title()}).get(word[0], word[0]), de
    )
    return Line(False, de.format(singular.de), en.format(english))


def sense_chats(drills: Drills, times: int) -> Iterator[Chat]:
    """The file's first lines have the most common words, which get `times` sentences. The last get a third of that."""
    draw = drills.draw
    lines = lines_of("senses.txt")
    for index, line in enumerate(lines):
        english, german, paths = line.split(" | ")
        (one, many), (ein, viele) = english.split(", "), german.split(", ")
        noun = Noun.of(one, ein) if re.match("d(er|ie|as) ", ein) else None
        for _ in range(round(times / (1 + 2 * index / len(lines)))):
            if noun and one != "-" and ("-" in (many, viele) or draw.random() < 0.6):
                said = drills.line(draw.choice(["open", "term"]), "thing", noun)
            elif many != "-" and (noun or viele != "-"):
                said = plural_line(many, viele, noun if viele == "-" else None, draw)
            else:
                continue
            yield Chat([said], draw.choice(paths.split("; ")), WHOLE_CONTEXT)

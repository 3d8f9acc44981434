"""What the last three runs train on: senses that only the category tells, more kinds of chat, and names to copy."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sotto_tools.engine import Row
from sotto_tools.examples import conversations_of
from sotto_tools.selection import words_of

from recipe import pages, public, software, written
from recipe.drills import WHOLE_CONTEXT, Drills
from recipe.names import with_other_names
from recipe.noise import typed_in_a_hurry
from recipe.pairs import OTHER, Chat
from recipe.senses import sense_chats

SHORT_WORDS = 5


class Mix:
    def __init__(self, data: Path, packages: Path, seed: int) -> None:
        self.data = data
        self.packages = packages
        self.draw = random.Random(seed)
        self.chats = written.conversations(written.SHOPS + written.SERVICES)[0]
        words = {word for chat in self.chats for line in chat.lines for word in words_of(line.en)}
        self.words = sorted(word for word in words if len(word) > 3)
        self.pages = pages.Pages(public.categories(data), self.draw)
        self.drills = Drills(self.draw, self.pages.paths)

    def some[T](self, chats: Sequence[T], times: float) -> list[T]:
        return [*chats] * int(times) + self.draw.sample(chats, round(len(chats) * (times % 1)))

    def typed(self, chats: Iterable[Chat], *targets: str) -> Iterator[Row]:
        """Each line into each target, with other names, another page and other slips of the hand each time."""
        for chat in chats:
            for customer in OTHER:
                if not any((OTHER[customer] if line.by_customer else customer) in targets for line in chat.lines):
                    continue
                shown, page = self.pages.around(with_other_names(chat, self.words, self.draw))
                rows = written.in_one_form(shown, self.draw).rows(customer, targets)
                yield from (typed_in_a_hurry(page | row, self.draw) for row in rows)

    def rows(self, into_english: float, senses: float, framed: int, others: Sequence[Chat]) -> Iterator[Row]:
        """The numbers say how often BConTrasT goes into English, and each written or framed sense into German."""
        drills, dialogues = self.drills, public.bcontrast(self.data)[0]
        in_use = [replace(chat, fields=WHOLE_CONTEXT) for chat in written.conversations(written.SENSES)[0]]
        yield from self.typed(written.conversations(written.SERVICES)[0] + self.some(self.chats, 0.06), "de", "en")
        yield from self.typed(self.some(dialogues, into_english), "en")
        yield from self.typed(self.some(dialogues, 0.3), "de")
        yield from self.typed([*self.some(in_use, senses), *sense_chats(drills, framed)], "de")
        translated = self.some(software.translations(self.packages), 0.15)
        yield from self.typed([*public.cocoa(self.data), *translated, *others], "de")
        for drill, count in ((drills.pronoun, 2000), (drills.term, 1500), (drills.glossary_term, 200)):
            yield from (row for _ in range(count) for row in drill())


def products(data: Path, packages: Path) -> list[Row]:
    """The third run adds names with their descriptions."""
    named = [chat for product in pages.products()[0] for chat in product.chats()]
    return list(Mix(data, packages, 3).rows(0.6, 2, 4, named))


def senses(data: Path, packages: Path, work: Path) -> list[Row]:
    """A third of the fourth run is senses. It adds long sentences, against the loss on news."""
    speeches = public.back_translated(work / "speeches.jsonl")
    return list(Mix(data, packages, 4).rows(0.8, 2.5, 14, speeches * 2))


def short_and_literal(chats: Iterable[Chat]) -> list[Chat]:
    """Lines of a few words, and as many in both languages."""
    lines = dict.fromkeys(line for chat in chats for line in chat.lines)
    return [Chat([line]) for line in lines if len(line.de.split()) == len(line.en.split()) <= SHORT_WORDS]


def brevity(data: Path, packages: Path, work: Path) -> list[Row]:
    """The loose references of BConTrasT teach a model to pad a short message. Half is the run before, to keep it."""
    mix = Mix(data, packages, 5)
    chats = short_and_literal(mix.chats + public.bcontrast(data)[0])
    single_words = [chat for chat in chats if " " not in chat.lines[0].de]
    questions = public.back_translated(work / "questions.jsonl")
    before = conversations_of(public.read_rows(work / "senses.jsonl"))
    return [
        *mix.typed(mix.some(chats, 0.1) + single_words, "de", "en"),
        *mix.typed(questions, "de"),
        *(row | {"conversation": f"before {n}"} for n, chat in enumerate(mix.some(before, 0.03)) for row in chat),
    ]

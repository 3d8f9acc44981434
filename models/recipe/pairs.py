"""Conversations whose every line stands in both languages, so that either side can be the source."""

from dataclasses import dataclass, field
from itertools import count

from sotto_tools.engine import Row

OTHER = {"de": "en", "en": "de"}
NAMES = count()


@dataclass(frozen=True)
class Line:
    by_customer: bool
    de: str
    en: str


@dataclass(frozen=True)
class Chat:
    lines: list[Line]
    category: str = ""
    fields: Row = field(default_factory=dict)  # For each row into German.

    def rows(self, customer: str, targets: tuple[str, ...] = ("de", "en"), first: int = 0) -> list[Row]:
        """As typed by a customer who writes `customer`. Lines before `first`, or into another language, are context."""
        name = str(next(NAMES))
        rows = []
        for index, line in enumerate(self.lines):
            source = customer if line.by_customer else OTHER[customer]
            row: Row = {"source_lang": source, "target_lang": OTHER[source], "source": getattr(line, source)}
            if index >= first and OTHER[source] in targets:
                row["reference"] = getattr(line, OTHER[source])
            if len(self.lines) > 1:
                row["conversation"] = name
            if self.category:
                row["category"] = self.category
            rows.append(row | self.fields if source == "en" else row)
        return rows

    def each_line_into(self, target: str) -> list[Row]:
        rows = (self.rows(customer, (target,)) for customer in OTHER)
        return [row for some in rows if any("reference" in row for row in some) for row in some]


def single(de: str, en: str, category: str = "", **fields: object) -> Chat:
    return Chat([Line(True, de, en)], category, fields)

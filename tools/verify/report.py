"""Tables of figures, each row with its verdict."""

from typing import NamedTuple

from sacrebleu import corpus_chrf
from sotto_tools.engine import Row
from tabulate import tabulate

CHRF_TOLERANCE = 0.5


class Check(NamedTuple):
    model: str
    measure: str
    value: str
    bar: str = ""
    passed: bool | None = None  # None for a figure that is only reported.


def check_ids(model: str, ours: list[list[int]], theirs: list[list[int]]) -> Check:
    same = sum(left == right for left, right in zip(ours, theirs, strict=True))
    return Check(model, "messages with the same token ids", str(same), f"all {len(theirs)}", same == len(theirs))


def chrf(translations: list[str], references: list[str]) -> float:
    return float(corpus_chrf(translations, [references]).score)


def chrf_of(rows: list[Row]) -> float:
    return chrf([row["translation"] for row in rows], [row["reference"] for row in rows])


def print_table(checks: list[Check]) -> None:
    verdicts = {True: "ok", False: "MISS", None: ""}
    rows = [[*check[:-1], verdicts[check.passed]] for check in checks]
    print(tabulate(rows, ["Model", "Measure", "Value", "Bar", ""], "github", disable_numparse=True), flush=True)

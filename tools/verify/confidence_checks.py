"""Whether the default settings' confidence tells bad translations from good ones."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sotto_tools.reranking.fit import GOOD_CHRF
from sotto_tools.reranking.pools import message_chrf

from tools.verify.engines import translate
from tools.verify.report import Check
from tools.verify.reranker_checks import CHATS, chats

LEAST_RATIO = 3


def check_confidence(data: Path, starter: Path, limit: int | None) -> Iterator[Check]:
    for name in CHATS:
        rows = sorted(translate(starter, chats(data, name, limit)), key=lambda row: row["confidence"])
        is_bad = np.array([message_chrf(row, [row["translation"]])[0] < GOOD_CHRF for row in rows])
        tenth, overall = is_bad[: len(rows) // 10 or 1].mean(), is_bad.mean()
        yield Check(
            name,
            f"share under chrF {GOOD_CHRF}: least confident tenth / all",
            f"{tenth:.1%} / {overall:.1%} = {tenth / overall:.2f}",
            f"at least {LEAST_RATIO}",
            bool(tenth >= LEAST_RATIO * overall),
        )
        yield Check(
            name, "the share that confidence expects", f"{1 - np.mean([row['confidence'] for row in rows]):.1%}"
        )

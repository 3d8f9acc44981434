"""chrF and BLEU as counts for each segment, so that any subset of the segments is scored by a sum.

The counting and the formulas are sacreBLEU's, through the two methods that its own significance tests use.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU, CHRF

from sotto_tools.engine import Row
from sotto_tools.evaluation.messages import language_of
from sotto_tools.evaluation.significance import Counts


class Metric:
    def __init__(self, metric: BLEU | CHRF, by_language: Mapping[str, BLEU | CHRF] | None = None) -> None:
        """`by_language` has those that count in place of `metric` for some target languages."""
        self._metric, self._by_language = metric, by_language or {}

    def _metric_for(self, row: Row) -> BLEU | CHRF:
        return self._by_language.get(language_of(row.get("target_lang", "")), self._metric)

    def counts(self, rows: Sequence[Row], outputs: Sequence[Sequence[str]]) -> Counts:
        """For every row. Those of a row without a reference mean nothing."""
        return np.array([self._count(row, texts) for row, *texts in zip(rows, *outputs, strict=True)]).swapaxes(0, 1)

    def _count(self, row: Row, texts: list[str]) -> list[list[int]]:
        metric, references = self._metric_for(row), [[row.get("reference", "")]]
        # Systems often agree.
        found = {text: metric._extract_corpus_statistics([text], references)[0] for text in set(texts)}
        return [found[text] for text in texts]

    def score(self, counts: list[int]) -> float:
        return float(self._metric._compute_score_from_stats(counts).score)

    def each(self, counts: Counts) -> NDArray[np.float64]:
        """The score of each segment alone: (system, segment)."""
        return np.array([[self.score(segment) for segment in system] for system in counts.tolist()])

    def mixed(self, counts: Counts, choices: NDArray[np.intp]) -> float:
        """The score if each segment is taken from the system that `choices` names for it."""
        return self.score(counts[choices, np.arange(len(choices))].sum(axis=0).tolist())

    def oracle(self, counts: Counts) -> float:
        return self.mixed(counts, self.each(counts).argmax(axis=0))

    def signature(self, rows: Sequence[Row]) -> str:
        """Of what has counted `rows`."""
        return ", ".join(sorted(str(metric.get_signature()) for metric in set(map(self._metric_for, rows))))


chrf = Metric(CHRF())
# The default tokeniser splits at spaces, which these languages lack. sacreBLEU's own for Japanese needs a dictionary.
BY_CHARACTER = dict.fromkeys(["bo", "ja", "km", "lo", "my", "th"], BLEU(tokenize="char"))
bleu = Metric(BLEU(), BY_CHARACTER | {"zh": BLEU(tokenize="zh")})

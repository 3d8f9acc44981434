"""Whether context helped a system, and whether the model's own probabilities tell where."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sotto_tools.engine import Row
from sotto_tools.evaluation.messages import alone, by_direction, earlier, in_context, with_reference
from sotto_tools.evaluation.metrics import chrf
from sotto_tools.evaluation.significance import LEVEL, Counts, Json, compare
from sotto_tools.evaluation.systems import Setting, Translate

# `sotto score` takes 512 tokens at most, with the prompt, and a token has at least one byte.
MAX_BYTES = 480
BINS = 5


def can_score(*texts: str) -> bool:
    return all(len(text.encode()) <= MAX_BYTES for text in texts)


def prediction(values: NDArray[np.float64], counts: Counts) -> Json | None:
    """How well `values` tell the messages that context made better from those that it made worse.

    `counts` are chrF's, without context and with it. None unless there are messages of both kinds.
    """
    from scipy.stats import mannwhitneyu  # It takes a second to load, and only a run of the engine needs it.

    without, with_context = chrf.each(counts)
    gains = with_context - without
    helped, hurt = values[gains > 0], values[gains < 0]
    if not (helped.size and hurt.size):
        return None
    test = mannwhitneyu(helped, hurt)
    changed = np.flatnonzero(gains)
    bins = np.array_split(changed[np.argsort(values[changed])], min(BINS, changed.size))
    return {
        "auc": float(test.statistic / (helped.size * hurt.size)),
        "p": float(test.pvalue),
        "significant": bool(test.pvalue < LEVEL),
        "sign_right": float(100 * (np.sum(helped > 0) + np.sum(hurt <= 0)) / changed.size),
        "bins": [{"median": float(np.median(values[part])), "chrf_gain": float(gains[part].mean())} for part in bins],
    }


def measure_likelihood(rows: Sequence[Row], name: str, setting: Setting, translate: Translate) -> Json | None:
    """None if the system's models are shown no context."""
    uses_context = setting.context_test()
    shown = [i for i in with_reference(rows) if uses_context(rows[i]) and (earlier(rows, i) or "category" in rows[i])]
    if not shown:
        return None
    bare, full = translate(setting.with_options("--no-context")).translations, translate(setting).translations
    counts = chrf.counts(rows, [bare, full])
    indices = [i for i in shown if can_score(rows[i]["source"], rows[i]["reference"], bare[i], full[i])]
    if not indices:
        return None

    questions = []
    for index in indices:
        row, reference = in_context(rows, full, index), rows[index]["reference"]
        asked = ((row, reference), (alone(row), reference), (row, full[index]), (alone(row), bare[index]))
        questions += [message | {"translation": text} for message, text in asked]
    scores = np.array([row["log_probability"] for row in setting.score(questions)]).reshape(-1, 2, 2)
    predictors = dict(zip(("p_cxmi", "likelihood_difference"), (scores[..., 0] - scores[..., 1]).T, strict=True))
    without, with_context = chrf.each(counts[:, indices])
    gains = with_context - without
    return {
        "system": name,
        "directions": [
            {
                "direction": direction,
                "segments": len(part),
                "chrf": compare(["without context", "with context"], counts[:, part], chrf.score),
            }
            for direction, part in by_direction(rows, with_reference(rows)).items()
        ],
        "helped": int(np.sum(gains > 0)),
        "hurt": int(np.sum(gains < 0)),
        "too_long": len(shown) - len(indices),
        "predictors": {
            key: {
                "mean": float(values.mean()),
                "positive": float(100 * np.mean(values > 0)),
                "prediction": prediction(values, counts[:, indices]),
            }
            for key, values in predictors.items()
        },
        "messages": [
            {"message": index + 1, "chrf_gain": float(gains[place])}
            | {key: float(values[place]) for key, values in predictors.items()}
            for place, index in enumerate(indices)
        ],
    }

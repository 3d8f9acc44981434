"""Runs the systems and the analyses, and writes the report."""

import argparse
import contextlib
import functools
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sotto_tools import engine
from sotto_tools.errors import ToolError
from sotto_tools.evaluation import contrastive, saliency
from sotto_tools.evaluation.discourse import measure_discourse
from sotto_tools.evaluation.inputs import Inputs, read_inputs
from sotto_tools.evaluation.likelihood import measure_likelihood
from sotto_tools.evaluation.messages import has_patterns, with_reference
from sotto_tools.evaluation.metrics import bleu, chrf
from sotto_tools.evaluation.mqm import Judge, measure_mqm
from sotto_tools.evaluation.page import render_page, verdicts
from sotto_tools.evaluation.quality import measure_quality
from sotto_tools.evaluation.regressions import find_regressions
from sotto_tools.evaluation.significance import Json
from sotto_tools.evaluation.sweeps import run_sweep
from sotto_tools.evaluation.systems import Output, Setting, System

FORMAT = 1
LISTS = ("quality", "discourse", "contrastive", "sweeps", "context", "saliency", "regressions", "failures")


class Evaluation:
    """Each `add_` method fills its part of `report`."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.rows = inputs, inputs.rows
        self.translate = functools.cache(self.run_engine)
        self.systems = [
            System(name, self.translate(system), system) if isinstance(system, Setting) else System(name, system)
            for name, system in inputs.systems.items()
        ]
        self.report: Json = {
            "format": FORMAT,
            "systems": [{"name": system.name, "seconds": system.output.seconds} for system in self.systems],
            "messages": len(self.rows),
            "segments": len(with_reference(self.rows)),
            "signatures": {},
            "mqm": None,
        } | {key: [] for key in LISTS}

    def run_engine(self, setting: Setting) -> Output:
        if not self.rows:
            return Output([])
        window = [f"(window {setting.window})"] if setting.window else []
        print(f"Translating {len(self.rows)} messages:", setting.models, *setting.options, *window, file=sys.stderr)
        return setting.translate(self.rows)

    @contextlib.contextmanager
    def attempt(self, analysis: str) -> Iterator[None]:
        """An analysis that fails does not cost the user the others."""
        try:
            yield
        except ToolError as error:
            self.report["failures"].append(f"{analysis}: {error}")

    def save_outputs(self, folder: Path) -> None:
        """As files that a later run can take in place of the engine."""
        for number, system in enumerate(self.systems, 1):
            if system.setting and self.rows:
                folder.mkdir(exist_ok=True)
                texts = zip(self.rows, system.output.translations, strict=True)
                lines = engine.json_lines(row | {"translation": text} for row, text in texts)
                name = "-".join([str(number), *re.findall(r"\w+", system.name)])[:60]
                (folder / f"{name}.jsonl").write_bytes(lines.encode())

    def add_scores(self) -> None:
        if not self.report["segments"]:
            return
        counts = chrf.counts(self.rows, [system.output.translations for system in self.systems])
        self.report["quality"] = measure_quality(self.rows, self.systems, counts, self.inputs.training)
        self.report["signatures"] = {"chrf": chrf.signature(self.rows), "bleu": bleu.signature(self.rows)}
        self.report["discourse"] = measure_discourse(self.rows, self.systems)
        self.report["regressions"] = find_regressions(self.rows, self.systems, counts)

    def add_contrastive(self) -> None:
        if any(map(has_patterns, self.rows)):
            found = {s.name: contrastive.judge_translations(self.rows, s.output.translations) for s in self.systems}
            self.report["contrastive"] += contrastive.measure_accuracy("messages", self.rows, found)
        for path, rows in self.inputs.contrastive.items():
            with self.attempt(path):
                found = {name: contrastive.judge_setting(rows, each) for name, each in self.inputs.settings.items()}
                self.report["contrastive"] += contrastive.measure_accuracy(Path(path).stem, rows, found)

    def add_sweeps(self) -> None:
        for sweep in self.inputs.sweeps:
            with self.attempt(f"The sweep of {sweep.option}"):
                self.report["sweeps"].append(run_sweep(self.rows, sweep, self.inputs.settings, self.translate))

    def add_context(self) -> None:
        for name, setting in self.inputs.settings.items():
            with self.attempt(f"The likelihoods of {name}"):
                if found := measure_likelihood(self.rows, name, setting, self.translate):
                    self.report["context"].append(found)

    def add_saliency(self) -> None:
        helped = {found["system"]: saliency.most_helped(found) for found in self.report["context"]}
        for name, setting in self.inputs.settings.items():
            with self.attempt(f"The saliency of {name}"):
                indices = self.inputs.explained or helped.get(name, [])
                results = saliency.explain(self.rows, indices, setting, self.translate(setting).translations)
                self.report["saliency"] += [{"system": name} | found for found in results]
        explained = {found["message"] - 1 for found in self.report["saliency"]}
        self.report["failures"] += [
            f"The saliency of message {index + 1}: No system is shown its context, or it is too long to score"
            for index in sorted(set(self.inputs.explained) - explained)
        ]

    def add_mqm(self, judge: Judge) -> None:
        with self.attempt("MQM"):
            self.report["mqm"] = measure_mqm(self.rows, self.systems, judge)


def evaluate(given: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory(prefix="sotto-evaluate-") as spare:
        inputs = read_inputs(given, Path(spare))
        given.out.mkdir(parents=True, exist_ok=True)
        evaluation = Evaluation(inputs)
        evaluation.save_outputs(given.out / "outputs")
        evaluation.add_scores()
        evaluation.add_contrastive()
        evaluation.add_sweeps()
        if not given.no_likelihood:
            evaluation.add_context()
        evaluation.add_saliency()
    if given.mqm_url:
        evaluation.add_mqm(Judge(given.mqm_url, given.mqm_model, given.mqm_messages))

    report = evaluation.report
    for name, text in (("json", json.dumps(report, ensure_ascii=False, indent=1)), ("html", render_page(report))):
        (given.out / f"report.{name}").write_bytes(text.encode(errors="replace"))
    print(*verdicts(report), f"The report is {given.out / 'report.html'}", sep="\n")
    if report["failures"]:
        raise ToolError("\n".join(["The report lacks what failed.", *report["failures"]]))

"""Quality and time against one setting, such as the window's length or the beam's width."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sotto_tools.engine import Row
from sotto_tools.errors import ToolError
from sotto_tools.evaluation.messages import by_direction, with_reference
from sotto_tools.evaluation.metrics import chrf
from sotto_tools.evaluation.significance import Json, compare
from sotto_tools.evaluation.systems import Setting, Translate


@dataclass(frozen=True)
class Sweep:
    option: str  # "window", or an option of `sotto translate` without its dashes.
    values: list[str]

    @staticmethod
    def parse(text: str) -> "Sweep":
        option, _, listed = text.partition("=")
        values = list(dict.fromkeys(listed.replace(",", " ").split()))
        if not option or len(values) < 2:
            raise ToolError(f"--sweep needs a setting and two or more values, such as beam=1,2,4, not {text}")
        return Sweep(option, values)

    def apply(self, setting: Setting, value: str) -> Setting:
        if self.option == "window":
            return setting if "--no-context" in setting.options else replace(setting, window=value)
        return setting.with_options(f"--{self.option}={value}")


def run_sweep(rows: Sequence[Row], sweep: Sweep, settings: dict[str, Setting], translate: Translate) -> Json:
    """A value's oracle chooses for each message among the outputs of that value and of those before it."""
    curves = []
    for name, setting in settings.items():
        outputs = [translate(sweep.apply(setting, value)) for value in sweep.values]
        counts = chrf.counts(rows, [output.translations for output in outputs])
        directions = {
            direction: {
                "chrf": compare(sweep.values, counts[:, indices], chrf.score),
                "oracle_chrf": [chrf.oracle(counts[: last + 1, indices]) for last in range(len(outputs))],
            }
            for direction, indices in by_direction(rows, with_reference(rows)).items()
        }
        curves.append({"system": name, "seconds": [output.seconds for output in outputs], "directions": directions})
    return {"option": sweep.option, "values": sweep.values, "curves": curves}

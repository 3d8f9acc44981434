"""Runs the checks, prints a table for each group, and fails if any figure misses its bar."""

import argparse
import sys
import warnings
from pathlib import Path

import transformers

from tools.fixtures.corpus import data_folder
from tools.verify.ablation_checks import check_ablation
from tools.verify.align_checks import check_align
from tools.verify.confidence_checks import check_confidence
from tools.verify.discourse_checks import check_discourse
from tools.verify.marian_checks import check_generated, check_marian, check_ssru
from tools.verify.report import print_table
from tools.verify.reranker_checks import check_reranker
from tools.verify.starter_checks import check_starter
from tools.verify.t5_checks import check_t5
from tools.verify.warning_checks import check_warnings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=data_folder, required=True)
    parser.add_argument("--models", type=Path, required=True, help="the packs of t5-small and flan-t5-small")
    parser.add_argument("--starter", type=Path, required=True, help="the models folder of the starter pack")
    parser.add_argument("--generated", type=Path, required=True, help="what `make generated-models` wrote")
    parser.add_argument("--rows", type=int, help="use only this many messages a direction")
    parser.add_argument("groups", nargs="*", help="all by default")
    arguments = parser.parse_args()
    if arguments.rows is not None and arguments.rows < 1:
        parser.error(f"--rows must be at least 1, not {arguments.rows}")
    transformers.logging.disable_progress_bar()
    warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")  # MarianTokenizer never calls it.

    groups = {  # Generators, so only the chosen ones run.
        "marian": check_marian(arguments.data, arguments.rows),
        "ssru": check_ssru(arguments.data, arguments.rows),
        "generated": check_generated(arguments.data, arguments.generated, arguments.rows),
        "t5": check_t5(arguments.data, arguments.models, arguments.rows),
        "warnings": check_warnings(arguments.data, arguments.rows),
        "starter": check_starter(arguments.data, arguments.starter, arguments.models, arguments.rows),
        "align": check_align(arguments.data, arguments.starter),
        "discourse": check_discourse(arguments.data, arguments.starter, arguments.models),
        "reranker": check_reranker(arguments.data, arguments.starter, arguments.models, arguments.rows),
        "confidence": check_confidence(arguments.data, arguments.starter, arguments.rows),
        "ablation": check_ablation(arguments.data, arguments.starter, arguments.rows),
    }
    if unknown := [name for name in arguments.groups if name not in groups]:
        parser.error(f"there is no group '{unknown[0]}'. The groups are {', '.join(groups)}")
    misses = 0
    for name in dict.fromkeys(arguments.groups or groups):
        print(f"\nChecking {name}", flush=True)
        checks = list(groups[name])
        print_table(checks)
        misses += sum(check.passed is False for check in checks)
    if misses:
        sys.exit(f"\nFigures that miss their bar: {misses}")
    print("\nEvery figure meets its bar.")


if __name__ == "__main__":
    main()

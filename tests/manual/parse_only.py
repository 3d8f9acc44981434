"""Runs `sotto-tools` only as far as reading its command line."""

import sys
from argparse import ArgumentParser

from sotto_tools import cli

parse = ArgumentParser.parse_args


def parse_and_exit(*arguments):
    parse(*arguments)
    sys.exit()


ArgumentParser.parse_args = parse_and_exit
cli.main()

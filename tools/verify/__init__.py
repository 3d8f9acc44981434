"""Compares the engine with other people's, on whole data sets. `make verify` runs it."""

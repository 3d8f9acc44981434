"""Pairs the names and sentences of a shop's catalogues in two languages."""

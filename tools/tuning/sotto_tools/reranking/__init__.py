"""Fits the engine's reranker to its own pools."""

"""Tunes Sotto's translation models. Python trains; every translation, score and model input comes from the engine."""

"""Sentence embeddings: the mean of a multilingual encoder's last states."""

from collections.abc import Sequence

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from sotto_tools.alignment.vectors import Floats, normalise

MOST_TOKENS = 128  # What the default model was trained on.
BATCH = 64


class Encoder:
    def __init__(self, name: str) -> None:
        """`name` is a Hugging Face name or folder."""
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModel.from_pretrained(name).to("cuda" if torch.cuda.is_available() else "cpu").eval()

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str]) -> Floats:
        """A row of length 1 for each text."""
        vectors = np.empty((len(texts), self.model.config.hidden_size), np.float32)
        order = np.argsort([len(text) for text in texts])  # For little padding.
        for start in tqdm(range(0, len(texts), BATCH), "Embedding", leave=False, disable=None):
            rows = order[start : start + BATCH]
            batch = self.tokenizer(
                [texts[row] for row in rows], padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt"
            ).to(self.model.device)
            states = self.model(**batch).last_hidden_state * batch["attention_mask"][..., None]
            vectors[rows] = states.sum(dim=1).float().cpu().numpy()
        return normalise(vectors)

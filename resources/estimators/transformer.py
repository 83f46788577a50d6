"""corpuscope audit labels.csv --estimator tuned=resources/estimators/transformer.py:FineTuned

It needs `torch` and `transformers`, which corpuscope does not install, and uses a GPU if there is one.
"""

import os
from typing import Any, Self

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, get_linear_schedule_with_warmup

MODEL = os.environ.get("MODEL", "sentence-transformers/all-MiniLM-L6-v2")
EPOCHS, BATCH, RATE, TOKENS = 3, 16, 1e-4, 96
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class FineTuned:
    def fit(self, texts: list[str], labels: np.ndarray) -> Self:
        torch.manual_seed(0)
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.model = AutoModelForSequenceClassification.from_pretrained(MODEL, num_labels=len(self.classes_)).to(DEVICE)
        batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(texts)).split(BATCH)]
        optimiser = torch.optim.AdamW(self.model.parameters(), RATE)
        schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 10, len(batches))
        self.model.train()
        for batch in batches:
            given = torch.tensor(numbers)[batch].to(DEVICE)
            self.model(**self._tokens([texts[row] for row in batch]), labels=given).loss.backward()
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        self.model.eval()
        return self

    @torch.no_grad()
    def predict_proba(self, texts: list[str]) -> np.ndarray:
        parts = [self.model(**self._tokens(texts[start : start + 64])).logits for start in range(0, len(texts), 64)]
        return torch.cat(parts).softmax(dim=1).cpu().numpy()

    def predict(self, texts: list[str]) -> np.ndarray:
        return self.classes_[self.predict_proba(texts).argmax(axis=1)]

    def _tokens(self, texts: list[str]) -> Any:
        return self.tokenizer(texts, padding=True, truncation=True, max_length=TOKENS, return_tensors="pt").to(DEVICE)

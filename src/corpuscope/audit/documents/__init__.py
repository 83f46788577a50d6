"""Whole documents: their text, their sentences, and the passages that people marked in them."""

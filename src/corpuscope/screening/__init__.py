"""Screening: rank the candidates for a curated database, and say how far to read."""

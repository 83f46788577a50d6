"""The order in which to read the candidates, and the cut-offs."""

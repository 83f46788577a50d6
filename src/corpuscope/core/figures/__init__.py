"""One look for every figure, and how figures are saved."""

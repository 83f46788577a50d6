"""Past updates, whose right answers are known."""

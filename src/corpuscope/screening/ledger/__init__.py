"""Each screener's current decision on each record."""

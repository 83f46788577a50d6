"""What the chapters of a report are made of."""

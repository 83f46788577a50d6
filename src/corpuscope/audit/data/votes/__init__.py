"""Several annotators on one text."""

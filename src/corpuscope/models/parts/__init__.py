"""What several classifiers are built from."""

"""Readers for the files that people bring. They avoid pandas, so that `inspect` starts at once."""

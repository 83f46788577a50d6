"""Labelled passages, given by offsets into a text, become labelled sentences."""

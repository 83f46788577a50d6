"""Formats that only one service writes."""

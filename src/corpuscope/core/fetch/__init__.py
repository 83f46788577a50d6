"""Pinned public files, and how they reach this machine."""

"""Exports of annotation tools and crowd platforms."""

"""Bibliographic records, and the decisions that come with them."""

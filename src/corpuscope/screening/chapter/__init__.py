"""A collection's chapter of the report."""

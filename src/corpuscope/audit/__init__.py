"""The audit: how a classifier depends on the size, split and labels of its data."""

"""Which records describe one publication."""

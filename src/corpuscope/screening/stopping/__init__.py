"""How far the reading has come, and whether it may stop."""

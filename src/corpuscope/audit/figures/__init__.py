"""The kinds of figure that several studies draw."""

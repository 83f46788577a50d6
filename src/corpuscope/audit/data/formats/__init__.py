"""The layouts in which labelled text arrives."""

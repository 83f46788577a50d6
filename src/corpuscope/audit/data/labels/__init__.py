"""What the cells of a label column mean."""

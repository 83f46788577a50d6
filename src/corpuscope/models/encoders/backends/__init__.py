"""What runs each kind of encoder."""

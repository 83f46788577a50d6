"""The files in which decisions go out and come back."""

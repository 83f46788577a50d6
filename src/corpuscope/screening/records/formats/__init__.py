"""The layouts in which bibliographic records arrive."""

"""The statistics that several studies share."""

"""What people decided: events that are only appended, their intake from sheets, and the one fold."""

"""Files for people: tidy tables, workbooks and RIS."""

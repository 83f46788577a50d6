"""Tables for people: CSV, LaTeX and workbooks."""

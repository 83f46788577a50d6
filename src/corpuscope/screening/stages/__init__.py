"""What follows titles and abstracts: full text, coding and the database, under a protocol."""

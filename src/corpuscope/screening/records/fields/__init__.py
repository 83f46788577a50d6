"""Single fields of a record, freed of the habits of each database."""

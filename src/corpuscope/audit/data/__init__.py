"""A labelled data set, from its files to the table that every study uses."""

"""From the files that a user names to one data set."""

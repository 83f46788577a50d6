"""From the files that people bring to their text. Readers avoid pandas, so that `inspect` starts quickly."""

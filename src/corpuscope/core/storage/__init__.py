"""Files that the workflow keeps for itself: atomic writes, hashes, Parquet tables and typed records."""

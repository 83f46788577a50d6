"""What a study provides, and what it is handed."""

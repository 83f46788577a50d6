"""The output folder's contract."""

# Raise this, and add a migration to `load_run`, if stored results ever change their meaning.
FORMAT_VERSION = 1

# A collection's sheets, by their key in the summary.
SHEETS = {"ranked_csv": "ranked.csv", "ranked": "ranked.xlsx", "ranked_ris": "ranked.ris", "merges": "merges.xlsx"}
SHEETS |= {"full_text_csv": "full_text.csv", "full_text": "full_text.xlsx"}
DATABASE = {"database_csv": "database.csv", "database": "database.xlsx", "database_ris": "database.ris"}
SHEETS |= DATABASE

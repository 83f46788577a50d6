"""The output folder: what corpuscope may replace in it, and how results are published."""

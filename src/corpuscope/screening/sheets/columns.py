"""The columns of the files in which decisions go out and come back."""

CITATION = ["abstract", "authors", "year", "journal", "volume", "issue", "pages", "doi", "pmid"]
RANKED = ["rank", "id", "title", "probability", "screen", "decision", "has_abstract", *CITATION, "file"]
LIST_VERSION, STAMP, VOTES, TWIN = "list_version", "stamp", "votes", "possible_duplicate"
ENTERED = ["reason", "note", "screener"]
CARRIED = ["round", STAMP, VOTES]
ISSUED, SUGGESTED, RETRACTED = "issued", "suggested:", "retracted"
ASREVIEW = "asreview_label"
BY = "by: "  # starts the heading of one screener's decision in the sheet of conflicts

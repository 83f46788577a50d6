"""After the audit: label new texts, and estimate the classes' shares among them."""

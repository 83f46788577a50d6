"""What any feature needs: errors, files in and out, storage, downloads, and the parts of figures and reports."""

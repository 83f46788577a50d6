"""The local reading page. It only appends to files of decisions and corrections."""

"""Workbooks as rows of text, each kind through its own library."""

"""Guns as the rows of a spreadsheet, in CSV or XLSX."""

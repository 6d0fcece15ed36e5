"""Rows with named cells to entries: sheets, CSV files and the lists in JSON or YAML."""

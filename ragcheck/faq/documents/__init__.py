"""Markdown and plain text to entries."""

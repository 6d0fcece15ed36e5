"""From an answer to its facts, and from a reply to its assessment."""

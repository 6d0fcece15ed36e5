"""A ragcheck plugin that adds an FAQ format, a scorer and a chat channel."""

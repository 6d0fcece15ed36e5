"""The data, the classes that plugins implement, and what every layer shares."""

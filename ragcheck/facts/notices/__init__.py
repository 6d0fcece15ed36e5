"""Tells a notice, such as "server error" or "closed for the day", from an answer that resembles one."""

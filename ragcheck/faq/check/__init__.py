"""Faults in an FAQ."""

"""Runs a student's code, judges it, and explains what went wrong."""

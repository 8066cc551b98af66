"""Worked examples: the numbers and the runs that the plates draw."""

"""Two releases to a PDF that shows each changed plate before and after."""

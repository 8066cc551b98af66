"""Compare two releases in a PDF that shows each changed plate before and after."""

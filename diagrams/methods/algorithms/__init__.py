"""The methods themselves, each under its own name and free of any example's numbers."""

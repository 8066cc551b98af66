"""Find what a figure draws that nobody can see, and remove it, so that it cannot leak."""

"""Read and write the objects, content streams, fonts and pages of PDF files."""

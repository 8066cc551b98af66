"""What every stage uses: diagnostics, files, the cache and worker processes."""

"""Decode, crop and clean raster images, whether alone or inside an SVG or a PDF."""

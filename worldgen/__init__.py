"""Hex-crawl campaign worlds from one seed."""

"""Plans of sites, drawn once as SVG."""

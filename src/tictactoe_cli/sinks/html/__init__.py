"""A web page that plays the SVG."""

"""One printer for each format: it escapes text, prints boxes and measures both."""

"""Exact linear algebra, each result with its hand working. It knows nothing of LDA."""

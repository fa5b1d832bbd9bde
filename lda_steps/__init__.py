"""Linear Discriminant Analysis, worked exactly and written out step by step."""

__version__ = "0.1.0"

"""Working as a tree of exact values (`tree`), and as printed symbols (`boxes`)."""

"""`python -m lda_steps`."""

from lda_steps.cli import main

main()

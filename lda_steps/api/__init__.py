"""What Python users call. The package offers these names as `lda_steps.solve` and so on."""

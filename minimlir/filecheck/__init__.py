"""Writing the CHECK lines of a lit test from what its RUN lines print."""

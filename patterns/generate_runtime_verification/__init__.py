"""The patterns of `--generate-runtime-verification`: an assertion stops a run that would be undefined."""

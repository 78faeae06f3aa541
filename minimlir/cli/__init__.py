"""The commands: thin layers on the library."""

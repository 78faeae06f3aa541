"""The meaning of the built-in ops. The module of a dialect is imported when one of its ops is first run."""

"""What the built-in ops tell the bounds analysis. A dialect's file is imported when one of its ops is met."""

"""What each op is: its fields, syntax, traits and verifier."""

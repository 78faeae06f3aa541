"""Questions about IR that change nothing: validity, dominance, effects and bounds."""

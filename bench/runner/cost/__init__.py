"""`bench/run cost`: what placement costs where it can win nothing from locality."""

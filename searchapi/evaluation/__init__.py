"""How good the answers are, by a team's own labels."""

"""Word vectors: pretrained, trained and combined."""

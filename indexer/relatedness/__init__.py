"""How related two articles are, from 0 to 1, as people would rate them."""

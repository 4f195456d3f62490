"""What is kept of an article for matching: its terms, centroids and mean vector."""

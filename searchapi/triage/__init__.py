"""What an editor needs to decide a pair and carry out a merge."""

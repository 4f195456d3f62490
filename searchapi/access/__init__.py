"""Who may ask: accounts for people, tokens for programs, and the sessions of those who have logged in."""

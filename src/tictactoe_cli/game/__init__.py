"""Games: reading their records, replaying them and playing them. Nothing here draws."""

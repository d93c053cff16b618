"""One running program: send it input, let time pass, look at its screen, and end it."""

"""What runs between the last move and the banner: one file for each ending."""

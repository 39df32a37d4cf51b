"""The three acts as data, and the fees and dates that follow from them."""

"""Opening input, decoding it, and writing files whole or not at all."""

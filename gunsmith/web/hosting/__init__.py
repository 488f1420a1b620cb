"""What a server on a network needs."""

"""What is stored: the models, and the ways to read and change them."""

"""Access, forms, views and the API."""

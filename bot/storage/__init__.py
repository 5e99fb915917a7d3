"""All that is kept, and the only SQL. Most of these modules load SQLAlchemy, so a look-up must not import them."""

"""Moving notes and charts: by how much, for which instrument, and how the result is spelled."""

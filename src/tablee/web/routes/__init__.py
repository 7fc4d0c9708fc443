"""The routes, by subject. Those under `/api/v1` are public; the others serve the pages."""

"""The server: routes, access, live updates, and the templates and static files that all games share."""

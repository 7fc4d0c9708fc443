"""The rules chapter as functions of a `Turn`, whose world holds one `Hero` and at most one `Fight`."""

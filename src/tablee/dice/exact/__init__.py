"""The algorithms behind exact odds. Each is planned, with an estimate of its work, before any of them runs."""

"""What stands behind the names of `tablee` itself. Import them from there."""

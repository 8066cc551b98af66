"""The small worlds in which the algorithms act."""

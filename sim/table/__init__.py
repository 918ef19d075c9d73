"""At the table: the shop roller and exact odds."""

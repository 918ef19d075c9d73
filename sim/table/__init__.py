"""At the table: the shop, exact odds, routes and a matter's prospects."""

"""How the starter pack is made. `make starter DATA=DIR` runs it."""

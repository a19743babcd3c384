"""One game at the table: its races, turns and disputes."""

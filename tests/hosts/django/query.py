"""Prints the rows of a query as JSON. Arguments: the database file and the SQL."""

import json
import sqlite3
import sys

database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.row_factory = sqlite3.Row
print(json.dumps([dict(row) for row in database.execute(sys.argv[2])]))

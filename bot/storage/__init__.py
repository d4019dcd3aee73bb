"""The database: schema, migrations, the transaction and the queries."""

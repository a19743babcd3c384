"""The table's page and the phones: a server, and the page that it hands out."""

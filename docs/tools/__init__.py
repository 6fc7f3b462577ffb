"""The authors' tools: the site, the pages' tables and charts, and the slides."""

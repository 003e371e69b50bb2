-- Both databases run this file. dialect.rs fills in the words in braces.

-- Under logical replication, PostgreSQL refuses to update a table that has no key.
ALTER TABLE installation ADD COLUMN only_row BIGINT NOT NULL DEFAULT 1 {ADDED_KEY};
ALTER TABLE catch_up ADD COLUMN only_row BIGINT NOT NULL DEFAULT 1 {ADDED_KEY};

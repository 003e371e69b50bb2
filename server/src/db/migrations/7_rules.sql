-- Both databases run this file. dialect.rs fills in the words in braces.

-- Every version of every track, and of the catalog.
CREATE TABLE rule_versions (
    number BIGINT PRIMARY KEY,
    -- Random. An earlier copy of the database would use a number again.
    nonce BIGINT NOT NULL,
    -- `catalog`, or `tracks/` and an id.
    subject {NAME} NOT NULL,
    version BIGINT NOT NULL,
    at BIGINT NOT NULL,
    origin BIGINT NOT NULL,
    -- As JSON, in the spelling that they were given.
    body TEXT NOT NULL
);

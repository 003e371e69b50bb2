-- Both databases run this file.

-- The name of the key that made a version. The main key has none.
ALTER TABLE rule_versions ADD COLUMN api_key TEXT;

-- Both databases run this file. dialect.rs fills in the words in braces.

-- As format/v2/items.rs writes them. Null for none.
ALTER TABLE carried ADD COLUMN items {BYTES};

-- Decides random prizes. The first server to start makes it.
ALTER TABLE installation ADD COLUMN dice_key {BYTES};

-- Both databases run this file. dialect.rs fills in the words in braces.

-- Of the commit that the row was last written from. Null if that was of format 1.
ALTER TABLE users ADD COLUMN version BIGINT;
ALTER TABLE users ADD COLUMN bit_number BIGINT;
-- Its outbox entry's time, by Redis's clock. Only a recovery searches by it, so it has no index.
ALTER TABLE users ADD COLUMN committed_at BIGINT NOT NULL DEFAULT 0;

-- The erasure's time by Redis's clock, and by the server's, which finds its event.
ALTER TABLE tombstones ADD COLUMN committed_at BIGINT;
ALTER TABLE tombstones ADD COLUMN event_id_time BIGINT;

-- How much of each shard's history SQL has. A Redis that has less has gone back in time.
CREATE TABLE shards (
    shard BIGINT PRIMARY KEY,
    epoch TEXT,
    last_entry_time BIGINT NOT NULL,
    last_entry_number BIGINT NOT NULL
) {CLUSTERED};

-- Users whom Redis may hold wrongly. `note_id` is new each time that they are noted.
CREATE TABLE to_mend (
    user_id {NAME} PRIMARY KEY,
    note_id BIGINT NOT NULL
) {CLUSTERED};

-- Outbox entries that could not be read.
CREATE TABLE set_aside_entries (
    shard BIGINT NOT NULL,
    entry_id {NAME} NOT NULL,
    bytes {BYTES} NOT NULL,
    PRIMARY KEY (shard, entry_id)
);

-- Digests of erased guests' ids, which are never used again.
CREATE TABLE retired_ids (
    digest {NAME} PRIMARY KEY,
    shard BIGINT NOT NULL
) {CLUSTERED};

-- For a user who was taken over from Redis as they stood. Events explain only the days from
-- `explained_from` on. A backup may fill in those with an id from before `gap_until`, once.
ALTER TABLE carried ADD COLUMN explained_from BIGINT;
ALTER TABLE carried ADD COLUMN gap_until BIGINT;
ALTER TABLE carried ADD COLUMN is_gap_filled BIGINT NOT NULL DEFAULT 0;

-- Set from when a Redis with users is joined to this database until all of them are listed.
ALTER TABLE installation ADD COLUMN is_adopting BIGINT NOT NULL DEFAULT 0;
-- Bit numbers from before this time were another Redis's.
ALTER TABLE installation ADD COLUMN joined_at BIGINT NOT NULL DEFAULT 0;

-- Both databases run this file. dialect.rs fills in the words in braces.

-- Further sets of a month's days. A freeze of format 1 counts as spent.
ALTER TABLE archive ADD COLUMN frozen_free INTEGER NOT NULL DEFAULT 0;
ALTER TABLE archive ADD COLUMN rest_days INTEGER NOT NULL DEFAULT 0;
ALTER TABLE archive ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE archive ADD COLUMN days_off INTEGER NOT NULL DEFAULT 0;
ALTER TABLE track_archive ADD COLUMN frozen_free INTEGER NOT NULL DEFAULT 0;
ALTER TABLE track_archive ADD COLUMN rest_days INTEGER NOT NULL DEFAULT 0;
ALTER TABLE track_archive ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE track_archive ADD COLUMN days_off INTEGER NOT NULL DEFAULT 0;

-- Set on a first version that took the place of the product's defaults, which users had lived by.
ALTER TABLE rule_versions ADD COLUMN after_defaults BIGINT NOT NULL DEFAULT 0;

-- One row: the walk that brings the boards and the ledger up to the latest change of which days count.
CREATE TABLE catch_up (
    -- How many such changes it is for.
    changes BIGINT NOT NULL,
    -- Unix milliseconds. The final walk starts once every server has had time to learn of them.
    noticed_at BIGINT NOT NULL,
    stage BIGINT NOT NULL,
    last_user {NAME},
    users_done BIGINT NOT NULL,
    owner BIGINT,
    lease_until BIGINT NOT NULL
);
INSERT INTO catch_up VALUES (0, 0, 2, NULL, 0, NULL, 0);

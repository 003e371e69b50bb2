-- Both databases run this file.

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

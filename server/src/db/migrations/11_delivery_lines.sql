-- Both databases run this file. dialect.rs fills in the words in braces.
{NO_TIMEOUT}

-- A user's events for one endpoint form a line, and only the first in it may be sent.
ALTER TABLE deliveries ADD COLUMN is_first BIGINT NOT NULL DEFAULT 0;
UPDATE deliveries SET is_first = 1 WHERE (endpoint, position) IN
    (SELECT endpoint, MIN(position) FROM deliveries WHERE set_aside = 0 GROUP BY user_id, endpoint);
CREATE INDEX deliveries_in_turn ON deliveries (endpoint, due_at, position) WHERE is_first = 1;
CREATE INDEX deliveries_that_failed ON deliveries (set_aside, position) WHERE error <> '';

-- Nothing is sent before this Unix time in milliseconds, nor to an endpoint that has answered 410.
ALTER TABLE endpoints ADD COLUMN held_until BIGINT;
ALTER TABLE endpoints ADD COLUMN is_gone BIGINT NOT NULL DEFAULT 0;
-- Each delivery has its own.
ALTER TABLE endpoints DROP COLUMN last_error;

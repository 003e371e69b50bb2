-- Both databases run this file. dialect.rs fills in the words in braces.

-- Gross sums of the events. They stay when an event is erased or forgotten.
CREATE TABLE turnover (
    -- In the default zone, as it was when the event was stored.
    day BIGINT NOT NULL,
    track {NAME} NOT NULL,
    cause {NAME} NOT NULL,
    -- Empty for none.
    source {NAME} NOT NULL,
    -- `points`, `freezes`, `cards`, or `items.` and an id.
    good {NAME} NOT NULL,
    issued BIGINT NOT NULL,
    spent BIGINT NOT NULL,
    PRIMARY KEY (day, track, cause, source, good)
) {CLUSTERED};

-- Finds a user's erasures, whose events are nearly the only ones with this column.
CREATE INDEX events_of_unlisted ON events (user_id) WHERE user_id IS NOT NULL;

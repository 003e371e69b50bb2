-- Both databases run this file. dialect.rs fills in the words in braces.
-- It copies no event. The upgrade job moves those from events_1, while the server runs.
{NO_TIMEOUT}

-- Every transaction of format 1 starts by updating `claimed`. So a server of that release, if one
-- is still running, can write nothing from here on.
ALTER TABLE installation RENAME COLUMN claimed TO is_claimed;
ALTER TABLE installation ADD COLUMN last_user_number BIGINT NOT NULL DEFAULT 0;

ALTER TABLE events RENAME TO events_1;

-- format/v2/event.rs says what the columns hold. They are ordered to need no padding in PostgreSQL.
CREATE TABLE events (
    position {ROW_ID} PRIMARY KEY,
    user_number BIGINT,
    id_time BIGINT NOT NULL,
    id_random BIGINT NOT NULL,
    at BIGINT NOT NULL,
    points BIGINT NOT NULL,
    streak INTEGER,
    day INTEGER,
    month_count SMALLINT,
    kind SMALLINT NOT NULL,
    restored SMALLINT NOT NULL,
    extras {BYTES},
    -- In place of user_number, for an event that outlives its user's row.
    user_id {NAME}
);
CREATE INDEX events_by_user ON events (user_number{THEN_POSITION});
-- Check-ins are kind 0. They are most of the feed, and need no index to be found.
CREATE INDEX events_by_kind ON events (kind{THEN_POSITION}) WHERE kind <> 0;

-- Between which positions the events of each hour lie. An index on `at` would cost every event.
CREATE TABLE feed_hours (
    hour BIGINT PRIMARY KEY,
    first_position BIGINT NOT NULL,
    last_position BIGINT NOT NULL
) {CLUSTERED};

-- Parts of a long ledger, waiting for the restore of their user.
CREATE TABLE uploads (
    upload {NAME} NOT NULL,
    user_id {NAME} NOT NULL,
    first_event BIGINT NOT NULL,
    event_count BIGINT NOT NULL,
    uploaded_at BIGINT NOT NULL,
    events {BYTES} NOT NULL,
    PRIMARY KEY (upload, user_id, first_event)
);

ALTER TABLE standings RENAME TO users;
-- Given when the user's first event is stored in format 2.
ALTER TABLE users ADD COLUMN number BIGINT;
-- These four are null until the upgrade job, or the user's next write, has filled them.
ALTER TABLE users ADD COLUMN lower_name TEXT;
ALTER TABLE users ADD COLUMN zone TEXT;
ALTER TABLE users ADD COLUMN checked_until BIGINT;
ALTER TABLE users ADD COLUMN record {BYTES};

CREATE UNIQUE INDEX users_by_number ON users (number) WHERE number IS NOT NULL;
CREATE INDEX users_to_upgrade ON users (user_id) WHERE record IS NULL;
CREATE INDEX users_by_oldest_open ON users (oldest_open, user_id);
CREATE INDEX users_by_oldest_archived ON users (oldest_archived, user_id);
CREATE INDEX users_by_streak_until ON users (named, streak_until, streak) WHERE streak > 0;
CREATE INDEX users_by_month_until ON users (named, month_until, month_days) WHERE month_days > 0;

-- How many users with a name have each value on each board. board_counts.rs explains the levels.
CREATE TABLE board_counts (
    board BIGINT NOT NULL,
    shift BIGINT NOT NULL,
    bucket BIGINT NOT NULL,
    users BIGINT NOT NULL,
    PRIMARY KEY (board, shift, bucket)
) {CLUSTERED};
INSERT INTO board_counts (board, shift, bucket, users)
SELECT board, shifts.column1, value >> shifts.column1, SUM(users)
FROM (
    SELECT 0 AS board, streak AS value, COUNT(*) AS users
    FROM users WHERE named = 1 GROUP BY streak
    UNION ALL SELECT 1, longest, COUNT(*) FROM users WHERE named = 1 GROUP BY longest
    UNION ALL SELECT 2, month_days, COUNT(*) FROM users WHERE named = 1 GROUP BY month_days
    UNION ALL SELECT 3, points, COUNT(*) FROM users WHERE named = 1 GROUP BY points
) AS counts, (VALUES (0), (8), (16), (24), (32), (40), (48), (56)) AS shifts
WHERE value >> shifts.column1 > 0
GROUP BY 1, 2, 3;

-- Both databases run this file. dialect.rs fills in the words in braces.
{NO_TIMEOUT}

-- board_floors.rs explains these. A value that cannot end has no `until`.
CREATE TABLE board_floors (
    id {ROW_ID} PRIMARY KEY,
    board BIGINT NOT NULL,
    named BIGINT NOT NULL,
    value BIGINT NOT NULL,
    user_id {NAME} NOT NULL,
    until BIGINT,
    -- Set while it is being taken away: the users up to this id are in the index again.
    reindexed_through {NAME}
);

-- Whether the row is in that board's index.
ALTER TABLE users ADD COLUMN streak_indexed SMALLINT NOT NULL DEFAULT 1;
ALTER TABLE users ADD COLUMN month_days_indexed SMALLINT NOT NULL DEFAULT 1;
ALTER TABLE users ADD COLUMN longest_indexed SMALLINT NOT NULL DEFAULT 1;
ALTER TABLE users ADD COLUMN points_indexed SMALLINT NOT NULL DEFAULT 1;

DROP INDEX board_streak;
DROP INDEX board_month;
DROP INDEX board_longest;
DROP INDEX board_points;
CREATE INDEX board_streak ON users (named, streak DESC, user_id, streak_until)
WHERE streak_indexed = 1;
CREATE INDEX board_month ON users (named, month_days DESC, user_id, month_until)
WHERE month_days_indexed = 1;
CREATE INDEX board_longest ON users (named, longest DESC, user_id) WHERE longest_indexed = 1;
CREATE INDEX board_points ON users (named, points DESC, user_id) WHERE points_indexed = 1;

-- Both databases run this file, once every user is in format 3. dialect.rs fills in the words in
-- braces.

-- Built at once, since filling it out of order would rewrite most of it in every transaction.
CREATE UNIQUE INDEX users_by_id ON users (user_id);

-- A user's values on one track's boards. Each `until` is when its value ends, in Unix seconds.
-- `named` is 0 without a name, 1 with one, and 2 for someone who is kept off the boards.
CREATE TABLE standings (
    user_id {NAME} NOT NULL,
    track {NAME} NOT NULL,
    named BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    streak_until BIGINT NOT NULL,
    month_days BIGINT NOT NULL,
    month_until BIGINT NOT NULL,
    longest BIGINT NOT NULL,
    points BIGINT NOT NULL,
    CONSTRAINT standings_key PRIMARY KEY (user_id, track)
) {CLUSTERED};
INSERT INTO standings
SELECT user_id, 'default', named, streak, streak_until, month_days, month_until, longest, points
FROM users_2;
INSERT INTO standings
SELECT user_id, track, named, streak, streak_until, month_days, month_until, longest, 0
FROM track_standings;

-- Format 1 did not note the time. A revision is the real time of its write.
UPDATE installation SET believed_at = COALESCE(believed_at, (SELECT MAX(revision) FROM users_2));

DROP TABLE users_2;
DROP TABLE track_standings;
DROP TABLE archive;
DROP TABLE track_archive;
DROP TABLE shelved_tracks;
DROP TABLE events_1;
DROP TABLE tombstones;
DROP TABLE shards;
DROP TABLE to_mend;
DROP TABLE board_floors;
DROP TABLE board_counts;
ALTER TABLE installation DROP COLUMN upgraded_through;
ALTER TABLE installation DROP COLUMN is_adopting;
ALTER TABLE installation DROP COLUMN joined_at;
ALTER TABLE carried DROP COLUMN gap_until;
ALTER TABLE carried DROP COLUMN is_gap_filled;

CREATE INDEX board_streak ON standings (track, named, streak DESC, user_id);
CREATE INDEX board_month_days ON standings (track, named, month_days DESC, user_id)
WHERE month_days > 0;
CREATE INDEX board_longest ON standings (track, named, longest DESC, user_id) WHERE longest > 0;
CREATE INDEX board_points ON standings (track, named, points DESC, user_id) WHERE points > 0;
CREATE INDEX standings_by_streak_until ON standings (named, streak_until) WHERE streak > 0;
CREATE INDEX standings_by_month_until ON standings (named, month_until) WHERE month_days > 0;

-- How many users with a name have each value on each board. boards/counts.rs explains the levels.
-- `period` is 0 for the boards of `standings`.
CREATE TABLE board_counts (
    period BIGINT NOT NULL,
    track {NAME} NOT NULL,
    board BIGINT NOT NULL,
    shift BIGINT NOT NULL,
    bucket BIGINT NOT NULL,
    users BIGINT NOT NULL,
    PRIMARY KEY (period, track, board, shift, bucket)
) {CLUSTERED};
INSERT INTO board_counts (period, track, board, shift, bucket, users)
SELECT 0, track, board, shifts.column1, value >> shifts.column1, SUM(users)
FROM (
    SELECT track, 0 AS board, streak AS value, COUNT(*) AS users
    FROM standings WHERE named = 1 GROUP BY track, streak
    UNION ALL SELECT track, 1, longest, COUNT(*)
    FROM standings WHERE named = 1 GROUP BY track, longest
    UNION ALL SELECT track, 2, month_days, COUNT(*)
    FROM standings WHERE named = 1 GROUP BY track, month_days
    UNION ALL SELECT track, 3, points, COUNT(*)
    FROM standings WHERE named = 1 GROUP BY track, points
) AS counts, (VALUES (0), (8), (16), (24), (32), (40), (48), (56)) AS shifts
WHERE value >> shifts.column1 > 0
GROUP BY 2, 3, 4, 5;

-- The scores of a block of users in one period and track. boards/periods/block.rs has the format.
-- `id` is made of the next three columns. Each `best` is the block's best score on one board, among
-- all who are not hidden or among those with a name.
CREATE TABLE scores (
    id {BYTES} PRIMARY KEY,
    block BIGINT NOT NULL,
    period BIGINT NOT NULL,
    track {NAME} NOT NULL,
    best_days BIGINT NOT NULL,
    best_earned BIGINT NOT NULL,
    best_amount BIGINT NOT NULL,
    best_order BIGINT NOT NULL,
    best_named_days BIGINT NOT NULL,
    best_named_earned BIGINT NOT NULL,
    best_named_amount BIGINT NOT NULL,
    best_named_order BIGINT NOT NULL,
    entries {BYTES} NOT NULL
) {OFTEN_UPDATED};
CREATE INDEX scores_by_period ON scores (
    period, track, block, best_days, best_earned, best_amount, best_order,
    best_named_days, best_named_earned, best_named_amount, best_named_order
);

-- The users whose scores are to be worked out again. Without `needs_ledger`, only their visibility
-- has changed.
CREATE TABLE recounts (
    number BIGINT PRIMARY KEY,
    needs_ledger SMALLINT NOT NULL
) {CLUSTERED};

-- The position of the last event that the scores include, and which periods have scores, as JSON.
ALTER TABLE installation ADD COLUMN scored_through BIGINT NOT NULL DEFAULT 0;
UPDATE installation SET scored_through = feed_end;
ALTER TABLE installation ADD COLUMN scored_periods TEXT NOT NULL DEFAULT '{}';

-- Only a group that a user made has an `owner`. `invite` is the secret in its link, if it has one.
CREATE TABLE groups (
    id {NAME} PRIMARY KEY,
    size BIGINT NOT NULL,
    is_visible SMALLINT NOT NULL,
    name TEXT,
    owner {NAME},
    invite {NAME}
) {CLUSTERED};
CREATE UNIQUE INDEX groups_by_invite ON groups (invite) WHERE invite IS NOT NULL;
CREATE INDEX visible_groups ON groups (id) WHERE is_visible = 1;

-- A member need not have a row in `users`. `handle` is a random number that stands for them among
-- the other members. `joined_at` is in Unix milliseconds.
CREATE TABLE group_members (
    group_id {NAME} NOT NULL,
    user_id {NAME} NOT NULL,
    handle BIGINT NOT NULL,
    joined_at BIGINT NOT NULL,
    PRIMARY KEY (group_id, user_id)
) {CLUSTERED};
CREATE INDEX group_members_by_user ON group_members (user_id, group_id);

-- Who sent each `user.nudged` event, by its position. `day` is the receiver's own date.
CREATE TABLE nudges (
    event {ROW_ID} PRIMARY KEY,
    day BIGINT NOT NULL,
    sender {NAME} NOT NULL,
    receiver {NAME} NOT NULL
);
CREATE UNIQUE INDEX nudges_by_receiver ON nudges (receiver, day, sender);
CREATE INDEX nudges_by_sender ON nudges (sender, day);

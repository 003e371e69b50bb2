-- Both databases run this file. dialect.rs fills in the words in braces.
-- It makes the tables of format 3. The upgrade fills them, and the next file drops the old ones.

-- Every transaction of format 2 starts by updating `last_position`. So a server of that release, if
-- one is still running, can write nothing from here on.
ALTER TABLE installation RENAME COLUMN last_position TO feed_end;
ALTER TABLE installation ADD COLUMN last_batch BIGINT NOT NULL DEFAULT 0;
ALTER TABLE installation ADD COLUMN last_token BIGINT NOT NULL DEFAULT 0;
-- The last batch that the boards have.
ALTER TABLE installation ADD COLUMN boards_through BIGINT NOT NULL DEFAULT 0;
-- When this database was last found to be an earlier copy, in Unix milliseconds.
ALTER TABLE installation ADD COLUMN went_back_at BIGINT;
-- When a readiness probe last tried a write, in Unix milliseconds.
ALTER TABLE installation ADD COLUMN probed_at BIGINT;
-- The number of the last user whom the upgrade has converted. Null until it has taken in all that
-- Redis had.
ALTER TABLE installation ADD COLUMN upgraded_through BIGINT;

ALTER TABLE users RENAME TO users_2;
DROP INDEX board_streak;
DROP INDEX board_month;
DROP INDEX board_longest;
DROP INDEX board_points;
DROP INDEX events_of_user;

-- Format 1 gave its users no numbers.
UPDATE installation
SET last_user_number = last_user_number + (SELECT COUNT(*) FROM users_2 WHERE number IS NULL);
UPDATE users_2 SET number = (SELECT last_user_number FROM installation) + 1 - place
FROM (
    SELECT user_id AS id, ROW_NUMBER() OVER (ORDER BY user_id DESC) AS place
    FROM users_2 WHERE number IS NULL
) AS unnumbered
WHERE user_id = unnumbered.id;

-- `record` is the user, as format/record.rs writes them. The columns before it serve searches, and
-- are about the default track. Only the id gets an index, so a check-in rewrites none.
CREATE TABLE users (
    number {ROW_ID} PRIMARY KEY,
    streak BIGINT NOT NULL,
    streak_until BIGINT NOT NULL,
    checked_until BIGINT,
    -- Set while a row of `restores` is theirs.
    is_restoring SMALLINT NOT NULL,
    user_id {NAME} NOT NULL,
    name TEXT,
    folded_name TEXT,
    record {BYTES} NOT NULL
) {OFTEN_UPDATED};

-- The last week's batches. format/changes.rs says what `changes` holds.
CREATE TABLE batches (
    position {ROW_ID} PRIMARY KEY,
    token BIGINT NOT NULL,
    changes {BYTES}
);
INSERT INTO batches VALUES (0, 0, NULL);

-- `name` and `fingerprint` are digests. A key lasts either until `ends_at`, in Unix seconds, or for
-- as long as the event at the position `event`. `day` is the day that an activity counted for.
CREATE TABLE idempotency_keys (
    name {BYTES} PRIMARY KEY,
    fingerprint {BYTES} NOT NULL,
    ends_at BIGINT,
    event BIGINT,
    day BIGINT
) {CLUSTERED};
CREATE INDEX idempotency_keys_by_end ON idempotency_keys (ends_at) WHERE ends_at IS NOT NULL;
CREATE INDEX idempotency_keys_by_event ON idempotency_keys (event) WHERE event IS NOT NULL;

-- Users whose events are yet to be deleted. No read shows those any more.
CREATE TABLE erased_users (number BIGINT PRIMARY KEY) {CLUSTERED};

-- Restored users whose ledger is still moving out of `uploads`.
CREATE TABLE restores (
    user_id {NAME} PRIMARY KEY,
    upload {NAME} NOT NULL,
    next_event BIGINT NOT NULL
) {CLUSTERED};

-- The console's open sessions. `ends_at` is in Unix milliseconds.
CREATE TABLE sessions (
    id {NAME} PRIMARY KEY,
    ends_at BIGINT NOT NULL
) {CLUSTERED};

-- What staff have typed into the console's forms and not saved, as JSON. `ends_at` is as above.
CREATE TABLE drafts (
    id {NAME} PRIMARY KEY,
    form TEXT NOT NULL,
    ends_at BIGINT NOT NULL
);

-- Files that staff have uploaded to the console and not yet imported. `choices` is JSON.
CREATE TABLE import_files (
    id {NAME} PRIMARY KEY,
    ends_at BIGINT NOT NULL,
    choices TEXT NOT NULL,
    content {BYTES} NOT NULL
);

-- What the upgrade could not take in, as it was stored. upgrade/leftovers.rs lists the reasons.
-- Format 2 had set aside only entries that it could not read.
ALTER TABLE set_aside_entries RENAME TO upgrade_leftovers;
ALTER TABLE upgrade_leftovers ADD COLUMN user_id {NAME};
ALTER TABLE upgrade_leftovers ADD COLUMN reason TEXT NOT NULL DEFAULT 'damaged_entry';

-- The part of the configuration file that a version applied, as JSON.
ALTER TABLE rule_versions ADD COLUMN file_body TEXT;

-- The catch-up job goes by the users' numbers, and ends with the last that existed when it began.
ALTER TABLE catch_up DROP COLUMN last_user;
ALTER TABLE catch_up ADD COLUMN done_through BIGINT NOT NULL DEFAULT 0;
ALTER TABLE catch_up ADD COLUMN last_user_number BIGINT;
UPDATE catch_up SET users_done = 0;

-- When a user's tokens were last ended, under a digest of their id, in Unix milliseconds.
-- records/cut_offs.rs explains the columns. Format 2 kept only the digests of erased guests.
ALTER TABLE retired_ids RENAME TO cut_offs;
ALTER TABLE cut_offs DROP COLUMN shard;
ALTER TABLE cut_offs ADD COLUMN tokens_ended_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE cut_offs ADD COLUMN undated BIGINT NOT NULL DEFAULT 1;
ALTER TABLE cut_offs ADD COLUMN erased_at BIGINT;
UPDATE cut_offs SET erased_at = 0;

-- A digest of the endpoint's secret and event types, by which it is known after its URL changes.
ALTER TABLE endpoints ADD COLUMN fingerprint {BYTES};
-- The types of events that it was last configured to get, as JSON.
ALTER TABLE endpoints ADD COLUMN types TEXT;
-- Where the feed ended when a server first started without this endpoint in its configuration.
ALTER TABLE endpoints ADD COLUMN removed_at BIGINT;

-- Each item's counts across users. `given` is what `turnover` has as issued and not undone, and
-- `unused_codes` counts its rows in `codes` that have no holder.
CREATE TABLE stock (
    item {NAME} PRIMARY KEY,
    given BIGINT NOT NULL,
    unused_codes BIGINT NOT NULL,
    codes_after_refill BIGINT NOT NULL
) {CLUSTERED};

-- `holder` is null while the code is unused. Then it is a user's number, or 0 if they are not here.
-- `position` orders the codes by when they were added, and once given, by when that was.
CREATE TABLE codes (
    position {ROW_ID} PRIMARY KEY,
    holder BIGINT,
    item {NAME} NOT NULL,
    code {NAME} NOT NULL UNIQUE
);
CREATE INDEX unused_codes ON codes (item, position) WHERE holder IS NULL;
CREATE INDEX held_codes ON codes (holder, position) WHERE holder IS NOT NULL;

-- The order of the last check-in, by date and track, for the latest dates.
ALTER TABLE installation ADD COLUMN day_orders TEXT NOT NULL DEFAULT '{}';

-- The month of the latest pass that writes off expired points, and the last user that it has seen.
ALTER TABLE installation ADD COLUMN expiry_month BIGINT NOT NULL DEFAULT 0;
ALTER TABLE installation ADD COLUMN expiry_through BIGINT NOT NULL DEFAULT 0;

-- When the totals last came apart from what users hold, in Unix milliseconds. It is null once they
-- have been balanced. Earlier releases wrote nothing off when they erased a user.
ALTER TABLE installation ADD COLUMN unbalanced_at BIGINT;
UPDATE installation SET unbalanced_at = 0;

-- The nonce of the last row of `rule_versions`, so that taking the write lock also reads it.
ALTER TABLE installation ADD COLUMN rules_nonce BIGINT;
UPDATE installation SET rules_nonce = (SELECT nonce FROM rule_versions ORDER BY number DESC LIMIT 1);

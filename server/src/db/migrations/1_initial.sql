-- Both databases run this file. mod.rs fills in the words in braces. Never edit a released migration: add one.

-- One row. Every transaction that writes the ledger or the archive updates it first, so they commit one at a time,
-- and a reader who has seen a position has seen all those below it.
CREATE TABLE installation (
    id TEXT NOT NULL,
    claimed BIGINT NOT NULL,
    last_position BIGINT NOT NULL
);
INSERT INTO installation VALUES ('', 0, 0);

CREATE TABLE events (
    position {ROW_ID} PRIMARY KEY,
    id {NAME} NOT NULL UNIQUE,
    user_id {NAME} NOT NULL,
    revision BIGINT NOT NULL,
    kind TEXT NOT NULL,
    at BIGINT NOT NULL,
    points BIGINT NOT NULL,
    freezes BIGINT NOT NULL,
    cards BIGINT NOT NULL,
    restored BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX events_of_user ON events (user_id, position);

-- The sum of each user's events that the retention limit dropped.
CREATE TABLE carried (
    user_id {NAME} PRIMARY KEY,
    points BIGINT NOT NULL,
    freezes BIGINT NOT NULL,
    cards BIGINT NOT NULL
) {CLUSTERED};

CREATE TABLE tombstones (life BIGINT PRIMARY KEY) {CLUSTERED};

-- Months count from 1970-01. In the four sets, day d is the bit worth 2^(d-1).
CREATE TABLE archive (
    life BIGINT NOT NULL,
    month BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    checked BIGINT NOT NULL,
    made_up BIGINT NOT NULL,
    frozen BIGINT NOT NULL,
    revoked BIGINT NOT NULL,
    PRIMARY KEY (life, month)
) {CLUSTERED};

CREATE TABLE standings (
    user_id {NAME} PRIMARY KEY,
    life BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    name TEXT NOT NULL,
    named BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    streak_until BIGINT NOT NULL,
    month_days BIGINT NOT NULL,
    month_until BIGINT NOT NULL,
    longest BIGINT NOT NULL,
    points BIGINT NOT NULL,
    oldest_open BIGINT NOT NULL,
    oldest_archived BIGINT NOT NULL
) {CLUSTERED};
CREATE INDEX board_streak ON standings (named, streak DESC, user_id);
CREATE INDEX board_month ON standings (named, month_days DESC, user_id);
CREATE INDEX board_longest ON standings (named, longest DESC, user_id);
CREATE INDEX board_points ON standings (named, points DESC, user_id);

CREATE TABLE endpoints (
    name {NAME} PRIMARY KEY,
    queued_through BIGINT NOT NULL,
    owner BIGINT NOT NULL,
    lease_until BIGINT NOT NULL,
    last_error TEXT NOT NULL
) {CLUSTERED};

CREATE TABLE deliveries (
    endpoint {NAME} NOT NULL,
    position BIGINT NOT NULL,
    user_id {NAME} NOT NULL,
    attempts BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    set_aside BIGINT NOT NULL,
    error TEXT NOT NULL,
    PRIMARY KEY (endpoint, position)
) {CLUSTERED};
CREATE INDEX deliveries_of_user ON deliveries (user_id, endpoint, set_aside, position);

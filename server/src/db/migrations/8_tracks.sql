-- Both databases run this file. dialect.rs fills in the words in braces.
-- These tables are for the tracks other than the default one, which keeps `archive` and `users`.

CREATE TABLE track_archive (
    life BIGINT NOT NULL,
    track {NAME} NOT NULL,
    month BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    checked BIGINT NOT NULL,
    made_up BIGINT NOT NULL,
    frozen BIGINT NOT NULL,
    revoked BIGINT NOT NULL,
    PRIMARY KEY (life, track, month)
) {CLUSTERED};

-- Progress in tracks that have ended and left the record. A row counts only while the record
-- lacks its track. format/v2/progress.rs has the bytes.
CREATE TABLE shelved_tracks (
    life BIGINT NOT NULL,
    track {NAME} NOT NULL,
    revision BIGINT NOT NULL,
    progress {BYTES} NOT NULL,
    PRIMARY KEY (life, track)
) {CLUSTERED};

-- The columns mean what they do in `users`.
CREATE TABLE track_standings (
    user_id {NAME} NOT NULL,
    track {NAME} NOT NULL,
    named BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    streak_until BIGINT NOT NULL,
    month_days BIGINT NOT NULL,
    month_until BIGINT NOT NULL,
    longest BIGINT NOT NULL,
    PRIMARY KEY (user_id, track)
) {CLUSTERED};
CREATE INDEX track_board_streak ON track_standings (track, named, streak DESC, user_id);
CREATE INDEX track_board_month ON track_standings (track, named, month_days DESC, user_id);
CREATE INDEX track_board_longest ON track_standings (track, named, longest DESC, user_id);
CREATE INDEX track_standings_by_streak_until ON track_standings (streak_until) WHERE streak > 0;
CREATE INDEX track_standings_by_month_until ON track_standings (month_until) WHERE month_days > 0;

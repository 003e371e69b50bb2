-- Both databases run this file. dialect.rs fills in the words in braces.

-- When each user may next have a notice, in each track that has or had them. Times are Unix seconds.
CREATE TABLE alarms (
    user_id {NAME} NOT NULL,
    track {NAME} NOT NULL,
    -- Whatever was due before it has been dealt with.
    due_at BIGINT,
    set_at BIGINT NOT NULL,
    -- The days of the last notices, which a new zone or a clock that goes back could bring again.
    reminded_day BIGINT,
    lost_day BIGINT,
    PRIMARY KEY (user_id, track)
) {CLUSTERED};
CREATE INDEX alarms_by_time ON alarms (due_at, user_id, track) WHERE due_at IS NOT NULL;

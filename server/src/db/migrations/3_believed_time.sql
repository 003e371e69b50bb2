-- Both databases run this file. Times are Unix milliseconds.

-- The last real time that a server believed. Null until one has run on the real clock.
ALTER TABLE installation ADD COLUMN believed_at BIGINT;
-- The last leap of the clock that came to be believed, if there was one.
ALTER TABLE installation ADD COLUMN leapt_from BIGINT;
ALTER TABLE installation ADD COLUMN leapt_to BIGINT;

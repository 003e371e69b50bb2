-- Both databases run this file. dialect.rs fills in the words in braces.
{NO_TIMEOUT}

-- Only users with a name have a place, which has to leave out the values that have ended. The
-- others' values are swept from the top of each board, so their check-ins need not keep these up.
DROP INDEX users_by_streak_until;
DROP INDEX users_by_month_until;
CREATE INDEX users_by_streak_until ON users (streak_until, streak) WHERE named = 1 AND streak > 0;
CREATE INDEX users_by_month_until ON users (month_until, month_days)
WHERE named = 1 AND month_days > 0;

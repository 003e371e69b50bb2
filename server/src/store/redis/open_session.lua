#!lua flags=allow-oom
-- A script only for its flag: an operator has to be able to sign in while Redis is full.
-- KEYS[1] is the session, and ARGV[1] its lifetime in seconds.

redis.call('SET', KEYS[1], '', 'EX', ARGV[1])

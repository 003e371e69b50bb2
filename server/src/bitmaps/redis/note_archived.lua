#!lua flags=allow-oom
-- luacheck: read globals call read_cursor
-- Stores the cutoff of an archive pass, unless this Redis belongs to another installation.
-- KEYS: the first shard's cursor, and the key `archived`. ARGV: the cutoff.

if read_cursor(KEYS[1]) then call('SET', KEYS[2], ARGV[1]) end

#!lua flags=allow-oom
-- luacheck: read globals call read_mark
-- Notes what an archive pass went by, unless this Redis is another installation's.
-- KEYS: the first shard's mark, and the note's key. ARGV: the note.

if read_mark(KEYS[1]) then call('SET', KEYS[2], ARGV[1]) end

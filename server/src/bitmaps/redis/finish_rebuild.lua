#!lua flags=allow-oom
-- luacheck: read globals call sub read_cursor
-- Records that a rebuild is finished, if the cursor still has its id. With no ARGV it does nothing.
-- KEYS: the cursor, and the owner's key. ARGV: the rebuild id, and the owner's new value.

local cursor = read_cursor(KEYS[1])
if not cursor or sub(cursor, 1, 4) ~= ARGV[1] then return 0 end
call('SET', KEYS[2], ARGV[2])
return 1

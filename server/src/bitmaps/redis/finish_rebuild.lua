#!lua flags=allow-oom
-- luacheck: read globals call sub read_mark
-- Notes that a fill is finished, if it is still the mark's. With no ARGV it does nothing.
-- KEYS: the mark, and the owner's key. ARGV: the fill, and the owner's new value.

local mark = read_mark(KEYS[1])
if not mark or sub(mark, 1, 4) ~= ARGV[1] then return 0 end
call('SET', KEYS[2], ARGV[2])
return 1

#!lua flags=allow-oom
-- luacheck: read globals call sub read_cursor write_cursor
-- Drops one shard's day bitmaps from before a day, which becomes the first day of its cursor.
-- KEYS: the cursor, the day counts, then those bitmaps. ARGV: the day, then each bitmap's field.

local cursor = read_cursor(KEYS[1])
if not cursor or struct.unpack('>I4', cursor, 5) >= struct.unpack('>I4', ARGV[1]) then return end
write_cursor(KEYS[1], sub(cursor, 1, 4) .. ARGV[1] .. sub(cursor, 9))
for i = 3, #KEYS do
  call('DEL', KEYS[i])
  call('HDEL', KEYS[2], ARGV[i - 1])
end

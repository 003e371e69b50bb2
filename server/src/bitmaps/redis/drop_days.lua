#!lua flags=allow-oom
-- luacheck: read globals call sub read_mark write_mark
-- Drops one shard's day bitmaps from before a day, which becomes its mark's first.
-- KEYS: the mark, the day counts, then those bitmaps. ARGV: the day, then each bitmap's field.

local mark = read_mark(KEYS[1])
if not mark or struct.unpack('>I4', mark, 5) >= struct.unpack('>I4', ARGV[1]) then return end
write_mark(KEYS[1], sub(mark, 1, 4) .. ARGV[1] .. sub(mark, 9))
for i = 3, #KEYS do
  call('DEL', KEYS[i])
  call('HDEL', KEYS[2], ARGV[i - 1])
end

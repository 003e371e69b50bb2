#!lua flags=no-writes
-- luacheck: read globals call
-- Reads cursors, records and month bitmaps at one instant.
-- ARGV[1] has a letter for each key, which is `b` for a bitmap.
-- Returns the values, and for each the BITCOUNT of a bitmap or else 0.

local BITMAP = string.byte('b')
local kinds = ARGV[1]
local values = call('MGET', unpack(KEYS))
local counts = {}
for i = 1, #KEYS do
  local is_bitmap = values[i] and string.byte(kinds, i) == BITMAP
  counts[i] = is_bitmap and math.min(call('BITCOUNT', KEYS[i]), 255) or 0
end
return { values, string.char(unpack(counts)) }

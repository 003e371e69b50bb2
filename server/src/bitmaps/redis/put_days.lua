#!lua
-- luacheck: read globals call try sub text is_ours read_cursor write_cursor position_of_cursor
-- Replaces all of one shard's day bitmaps, and sets its cursor to a batch that they fully include.
--
-- KEYS: the cursor, the day counts, the owner's key, then day bitmaps.
-- ARGV:
-- - the rebuild id that the present cursor must have, or empty if there must be no cursor;
-- - the new cursor;
-- - the owner's value, which is written if this starts a new rebuild;
-- - for each day, its field and its bitmap. An empty bitmap deletes the key.

local counts, new_cursor = KEYS[2], ARGV[2]
local owner = text(try('GET', KEYS[3]))
if owner and not is_ours(owner) then return end
local cursor = read_cursor(KEYS[1]) or ''
if sub(cursor, 1, 4) ~= ARGV[1] then return end
if sub(cursor, 1, 4) == sub(new_cursor, 1, 4) then
  -- The records stay, so the cursor may only move back. It keeps listing their batches, which SQL
  -- must still know.
  if position_of_cursor(cursor) < position_of_cursor(new_cursor) then return end
  new_cursor = new_cursor .. sub(cursor, 9)
else
  call('SET', KEYS[3], ARGV[3])
end

call('DEL', counts)
for i = 4, #KEYS do
  local field, bitmap = ARGV[2 * i - 4], ARGV[2 * i - 3]
  if bitmap == '' then
    call('DEL', KEYS[i])
  else
    call('SET', KEYS[i], bitmap)
    call('HSET', counts, field, call('BITCOUNT', KEYS[i]))
  end
end
call('HSET', counts, 'fill', sub(new_cursor, 1, 4))
write_cursor(KEYS[1], new_cursor)

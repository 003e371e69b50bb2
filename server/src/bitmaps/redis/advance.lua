#!lua
-- luacheck: read globals call sub read_cursor write_cursor position_of_cursor read_values
-- luacheck: read globals record_head
-- Moves one shard's cursor, if its records have every write up to the new position. It also flips
-- the users' bits in the day bitmaps, so that those change exactly once, and in order.
--
-- KEYS: the cursor, the day counts, some records, and some day bitmaps.
-- ARGV:
-- - the cursor as it was read, and the new cursor;
-- - `1` if a missing record stops the move;
-- - the position that each record must have, 8 bytes each;
-- - for each day, its field in the day counts, and its flips, each [bit: 4][value: 1].
--
-- Returns the indexes of the records that lack a write, or nothing if the cursor has changed.

local counts, seen_cursor, new_cursor, positions = KEYS[2], ARGV[1], ARGV[2], ARGV[4]
local record_count = #positions / 8

local cursor = read_cursor(KEYS[1])
if not cursor or sub(cursor, 1, #seen_cursor) ~= seen_cursor then return false end

local records = read_values(3, 2 + record_count)
local lacking = {}
local erased = {}
for i = 1, record_count do
  local position, has_body = record_head(records[KEYS[2 + i]], cursor)
  if not position then
    if ARGV[3] == '1' then lacking[#lacking + 1] = i - 1 end
  elseif position < struct.unpack('>I8', positions, 8 * i - 7) then
    lacking[#lacking + 1] = i - 1
  elseif not has_body and position <= position_of_cursor(new_cursor) then
    erased[#erased + 1] = KEYS[2 + i]
  end
end
if #lacking > 0 then return lacking end

local function flip_day(key, field, flips)
  -- A bitmap that has no count is left from an earlier rebuild.
  if call('HEXISTS', counts, field) == 0 then call('DEL', key) end
  local gain = 0
  for start = 1, #flips, 5 do
    local bit, value = struct.unpack('>I4B', flips, start)
    -- Writing a zero would create the bitmap or lengthen it.
    if value == 1 or call('GETBIT', key, bit) == 1 then
      gain = gain + value - call('SETBIT', key, bit, value)
    end
  end
  call('HINCRBY', counts, field, gain)
end

local function flip_days()
  for i = 1, #KEYS - 2 - record_count do
    flip_day(KEYS[2 + record_count + i], ARGV[3 + 2 * i], ARGV[4 + 2 * i])
  end
end

-- If a flip fails, deleting the counts makes the server rewrite the shard's day bitmaps before it
-- gives another figure.
if not pcall(flip_days) then call('DEL', counts) end
for _, key in ipairs(erased) do call('DEL', key) end
write_cursor(KEYS[1], new_cursor .. sub(cursor, #seen_cursor + 1))
return lacking

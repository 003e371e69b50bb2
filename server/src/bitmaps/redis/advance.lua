#!lua
-- luacheck: read globals call sub read_mark write_mark position_of_mark read_values record_head
-- Moves one shard's mark, if its records have every write up to there. It flips the users' bits in
-- the day bitmaps too, so those change exactly once, and in order.
--
-- KEYS: the mark, the day counts, some records, and some day bitmaps.
-- ARGV: the mark as it was read, and the new one. `1` if a missing record stops it. The position
--       that each record must have, 8 bytes each. Then, for each day: its field, and its flips, each
--       [bit: 4][value: 1].
-- Returns the indexes of the records that lack a write, or nothing if the mark has changed.

local counts, seen_mark, new_mark, positions = KEYS[2], ARGV[1], ARGV[2], ARGV[4]
local record_count = #positions / 8

local mark = read_mark(KEYS[1])
if not mark or sub(mark, 1, #seen_mark) ~= seen_mark then return false end

local records = read_values(3, 2 + record_count)
local lacking = {}
local erased = {}
for i = 1, record_count do
  local position, has_body = record_head(records[KEYS[2 + i]], mark)
  if not position then
    if ARGV[3] == '1' then lacking[#lacking + 1] = i - 1 end
  elseif position < struct.unpack('>I8', positions, 8 * i - 7) then
    lacking[#lacking + 1] = i - 1
  elseif not has_body and position <= position_of_mark(new_mark) then
    erased[#erased + 1] = KEYS[2 + i]
  end
end
if #lacking > 0 then return lacking end

local function flip_day(key, field, flips)
  -- A key with no count is left from another fill.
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

-- Without its counts, the shard's day bitmaps are written anew before any figure is given.
if not pcall(flip_days) then call('DEL', counts) end
for _, key in ipairs(erased) do call('DEL', key) end
write_mark(KEYS[1], new_mark .. sub(mark, #seen_mark + 1))
return lacking

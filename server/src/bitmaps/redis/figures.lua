#!lua flags=allow-oom
-- luacheck: read globals call try sub read_cursor
-- Counts users in one shard's day bitmaps.
-- KEYS: the cursor, the day counts, a scratch key, a key that never exists, then the days.
-- ARGV: the name of a `Figure` from figures.rs, then each day's field.
-- Returns the cursor and the counts. The counts are missing if a bitmap lacks its expected count.

local scratch, nothing = KEYS[3], KEYS[4]
local figure = ARGV[1]
local cursor = read_cursor(KEYS[1])

-- `stats.days` is capped well below the 8,000 values at which unpack fails.
local expected = try('HMGET', KEYS[2], 'fill', unpack(ARGV, 2))
if not cursor or expected[1] ~= sub(cursor, 1, 4) then return { cursor, false } end

local days = {}
local headcounts = {}
for i = 2, #ARGV do
  local key = expected[i] and KEYS[i + 3] or nothing
  local count = try('BITCOUNT', key)
  if count ~= tonumber(expected[i] or 0) then return { cursor, false } end
  days[i - 1] = key
  headcounts[i - 1] = count
end
if figure == 'headcounts' then return { cursor, headcounts } end

-- The scratch key is gone when the script ends, so neither the append-only file nor a replica needs
-- it.
redis.set_repl(redis.REPL_NONE)

local function count_combined(operation, ...)
  call('BITOP', operation, scratch, ...)
  return call('BITCOUNT', scratch)
end

local counts = {}
if figure == 'active' then
  counts = { count_combined('OR', unpack(days)), count_combined('AND', unpack(days)) }
else
  for i, day in ipairs(days) do counts[i] = count_combined('AND', days[1], day) end
end
call('DEL', scratch)
return { cursor, counts }

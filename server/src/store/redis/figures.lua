#!lua flags=allow-oom
-- Counts users in one shard's day bitmaps.
-- KEYS: the installation marker, a scratch key, then the days.
-- ARGV[1] names the figure; `Figure` in figures.rs says what each returns.

if redis.call('EXISTS', KEYS[1]) == 0 then
  return redis.error_reply('EMPTIED it has lost its data')
end

-- The scratch key is gone when the script ends, so neither the log nor a replica needs it.
redis.set_repl(redis.REPL_NONE)
local scratch = KEYS[2]
local figure = ARGV[1]
local FIRST_DAY = 3

local function count_combined(operation, ...)
  redis.call('BITOP', operation, scratch, ...)
  return redis.call('BITCOUNT', scratch)
end

local counts = {}
if figure == 'active' then
  -- `stats.days` is capped well below the 8,000 values at which unpack fails.
  counts[1] = count_combined('OR', unpack(KEYS, FIRST_DAY))
  counts[2] = count_combined('AND', unpack(KEYS, FIRST_DAY))
elseif figure == 'retained' then
  for i = FIRST_DAY, #KEYS do
    counts[#counts + 1] = count_combined('AND', KEYS[FIRST_DAY], KEYS[i])
  end
else
  for i = FIRST_DAY, #KEYS do
    counts[#counts + 1] = redis.call('BITCOUNT', KEYS[i])
  end
end
redis.call('DEL', scratch)
return counts

#!lua flags=allow-oom
-- Counts users in one shard's day bitmaps. KEYS: the installation marker, a scratch key, then the days.
-- ARGV[1] names the figure; `Figure` in figures.rs says what each returns.

if redis.call('EXISTS', KEYS[1]) == 0 then
  return redis.error_reply('EMPTIED it has lost its data')
end

-- The scratch key is gone when the script ends, so neither the log nor a replica needs it.
redis.set_repl(redis.REPL_NONE)
local scratch, figure, counts = KEYS[2], ARGV[1], {}

local function combined(operation, ...)
  redis.call('BITOP', operation, scratch, ...)
  return redis.call('BITCOUNT', scratch)
end

if figure == 'active' then
  -- `stats.days` is capped well below the 8,000 values at which unpack fails.
  counts = { combined('OR', unpack(KEYS, 3)), combined('AND', unpack(KEYS, 3)) }
else
  for i = 3, #KEYS do
    counts[i - 2] = figure == 'retained' and combined('AND', KEYS[3], KEYS[i]) or redis.call('BITCOUNT', KEYS[i])
  end
end
redis.call('DEL', scratch)
return counts

#!lua flags=allow-oom
-- luacheck: read globals current_epoch
-- Says where some shards stand. A shard that is met in a new epoch is marked as suspect from its
-- last entry on, before anything can be committed after that.
-- KEYS: for each shard, its marker, its epoch, its suspect mark and its outbox.
-- ARGV: the two markers of which each must hold one.
-- Returns the epoch, then for each shard its checked epoch, its suspect mark and its last entry id.

local function last_entry_id(outbox)
  -- A key of another type fails its own shard's commits, and must not hold the other shards.
  if redis.call('TYPE', outbox).ok ~= 'stream' then return '0-0' end
  local info = redis.call('XINFO', 'STREAM', outbox)
  for i = 1, #info, 2 do
    if info[i] == 'last-generated-id' then return info[i + 1] end
  end
end

local epoch = current_epoch()
local answer = { epoch }
for base = 0, #KEYS - 1, 4 do
  local marker = redis.call('GET', KEYS[base + 1])
  if marker ~= ARGV[1] and marker ~= ARGV[2] then
    return redis.error_reply('EMPTIED it has lost its data')
  end
  local checked_epoch = redis.call('GET', KEYS[base + 2])
  local last = last_entry_id(KEYS[base + 4])
  if checked_epoch ~= epoch then redis.call('SET', KEYS[base + 3], last, 'NX') end
  answer[#answer + 1] = checked_epoch or ''
  answer[#answer + 1] = redis.call('GET', KEYS[base + 3]) or ''
  answer[#answer + 1] = last
end
return answer

#!lua flags=allow-oom
-- Deletes idempotency keys that have ended, but none that has just been used again.
-- KEYS: a shard's index, then the keys. ARGV: the Unix time, then each key's name in the index.

for i = 2, #KEYS do
  local ends_at = redis.call('ZSCORE', KEYS[1], ARGV[i])
  if ends_at and tonumber(ends_at) <= tonumber(ARGV[1]) then
    redis.call('DEL', KEYS[i])
    redis.call('ZREM', KEYS[1], ARGV[i])
  end
end

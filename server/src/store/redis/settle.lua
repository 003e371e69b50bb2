#!lua flags=allow-oom
-- luacheck: read globals current_epoch
-- Acts on what observe.lua found, unless the epoch has changed again since.
-- KEYS: a key of each shard. ARGV: the epoch, then `open` to set each key to it, or else `clear`.

if current_epoch() ~= ARGV[1] then return 0 end
for _, key in ipairs(KEYS) do
  if ARGV[2] == 'open' then redis.call('SET', key, ARGV[1]) else redis.call('DEL', key) end
end
return 1

#!lua
-- Writes one piece of a shard that is being rebuilt, together with how far that has come.
-- KEYS: the shard's marker, its progress, then the keys to write.
-- ARGV: the marker of a rebuild, the progress that was read, the new progress, then for each key
--       where to write (`whole`, `index` or a byte offset) and what. An entry of an `index` is
--       its score, a space, and its member.
-- Returns 0, and writes nothing, if another server has come further meanwhile.

if redis.call('GET', KEYS[1]) ~= ARGV[1] or (redis.call('GET', KEYS[2]) or '') ~= ARGV[2] then
  return 0
end
for i = 3, #KEYS do
  local place = ARGV[2 * i - 2]
  local bytes = ARGV[2 * i - 1]
  if place == 'whole' then
    redis.call('SET', KEYS[i], bytes)
  elseif place == 'index' then
    redis.call('ZADD', KEYS[i], string.match(bytes, '(%S+) (.+)'))
  else
    redis.call('SETRANGE', KEYS[i], place, bytes)
  end
end
redis.call('SET', KEYS[2], ARGV[3])
return 1

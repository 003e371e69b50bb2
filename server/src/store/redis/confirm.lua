#!lua
-- Says whether records are still the ones that were read, ahead of a WAIT for the replicas.
-- KEYS: the installation marker, then the records. ARGV: the tag of each, empty for no record.

local marker = redis.call('GET', KEYS[1])
if not marker then return redis.error_reply('EMPTIED it has lost its data') end
-- WAIT covers its own connection's last write and all that came before, so there has to be one.
redis.call('SET', KEYS[1], marker)

local unchanged = {}
for i = 1, #ARGV do
  unchanged[i] = redis.pcall('GETRANGE', KEYS[i + 1], '0', '8') == ARGV[i] and 1 or 0
end
return unchanged

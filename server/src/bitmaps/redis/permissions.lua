#!lua flags=no-writes
-- Fails if the ACL denies a command that the other scripts use. KEYS[1] is any key of the installation.

-- Some stores that speak Redis's protocol have no ACLs.
if not redis.acl_check_cmd then return end

local key = KEYS[1]
local commands = {
  { 'GET', key }, { 'MGET', key }, { 'SET', key, '' },
  { 'APPEND', key, '' }, { 'DEL', key }, { 'EXPIRE', key, 1 }, { 'GETBIT', key, 0 },
  { 'SETBIT', key, 0, 0 }, { 'BITCOUNT', key }, { 'BITOP', 'OR', key, key }, { 'HKEYS', key },
  { 'HMGET', key, '' }, { 'HEXISTS', key, '' }, { 'HSET', key, '', '' },
  { 'HINCRBY', key, '', 0 }, { 'HDEL', key, '' }, { 'SCAN', 0 },
}
for _, command in ipairs(commands) do
  if not redis.acl_check_cmd(unpack(command)) then
    return redis.error_reply('NOPERM its ACL denies ' .. command[1] .. ' to this user')
  end
end

#!lua
-- Fails if a check-in would be refused, and writes nothing. Redis takes a script without
-- `no-writes` for a write, and refuses it when it would refuse one.
-- KEYS[1] is any key of the installation.

-- Some stores that speak Redis's protocol have no ACLs.
if not redis.acl_check_cmd then return 1 end

local key = KEYS[1]
local commands = {
  { 'EXISTS', key }, { 'GET', key }, { 'MGET', key }, { 'GETRANGE', key, 0, 0 }, { 'STRLEN', key },
  { 'GETBIT', key, 0 }, { 'BITCOUNT', key }, { 'INCR', key }, { 'SET', key, '' },
  { 'SETBIT', key, 0, 0 }, { 'XADD', key, '*', 'e', '' },
}
for _, command in ipairs(commands) do
  if not redis.acl_check_cmd(unpack(command)) then
    return redis.error_reply('NOPERM its ACL denies ' .. command[1] .. ' to this user')
  end
end
return 1

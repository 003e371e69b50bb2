#!lua flags=allow-oom
-- luacheck: read globals current_epoch
-- Judges requests that change nothing as commit.lua would have judged their commits.
-- KEYS: the installation marker, the checked epoch, then the records.
-- ARGV: how many replicas will be waited for, then each record's tag, empty for no record.
-- Returns, for each record, 0 or one of commit.lua's negative outcomes.

local CONFLICT = -1
local UNCHECKED_EPOCH = -5

local marker = redis.call('GET', KEYS[1])
if not marker then return redis.error_reply('EMPTIED it has lost its data') end
-- WAIT covers its own connection's last write and all that came before, so there has to be one.
if ARGV[1] ~= '0' then redis.call('SET', KEYS[1], marker) end
local is_held = redis.call('GET', KEYS[2]) ~= current_epoch()

local function outcome(record, tag)
  -- Like the read that this confirms, MGET takes a value of another type for none.
  local found = redis.call('MGET', record)[1] or ''
  if string.sub(found, 1, 9) ~= tag then return CONFLICT end
  return is_held and UNCHECKED_EPOCH or 0
end

local outcomes = {}
for i = 2, #ARGV do
  outcomes[i - 1] = outcome(KEYS[i + 1], ARGV[i])
end
return outcomes

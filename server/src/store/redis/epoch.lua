-- This Redis's epoch: the start of its replication id, which a restart or a failover changes.
local function current_epoch() -- luacheck: ignore 211 (epochs.rs puts this into other scripts)
  local info = redis.pcall('INFO', 'replication')
  -- An ACL may forbid INFO. Only the outbox's ids then show that Redis has gone back in time.
  return type(info) == 'string' and string.match(info, 'master_replid:(........)') or '00000000'
end

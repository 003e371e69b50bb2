#!lua flags=allow-oom
-- luacheck: read globals current_epoch
-- Returns the epoch, and the value of each key. It writes nothing, but without `no-writes` a
-- primary that has become a replica refuses it, and so is noticed.

return { current_epoch(), redis.call('MGET', unpack(KEYS)) }

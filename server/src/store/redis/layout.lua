-- luacheck: ignore 211 (connection.rs puts this at the top of each script, which uses a part of it)
-- A mark is [fill: 4][first day: 4][position: 8][token: 8], and then more batches; see mark.rs.
-- A record is [fill: 4][position: 8][body], and is the user as of the batch at that position.

local call, try, sub = redis.call, redis.pcall, string.sub
local RECORD_HEAD = 12

-- Every script gets this after its own arguments.
local installation = table.remove(ARGV)

-- A value of another type counts as none.
local function text(reply)
  if type(reply) ~= 'table' then return reply end
  if not string.find(reply.err, 'WRONGTYPE') then error(reply) end
  return false
end

local function is_ours(value)
  return sub(value, 1, #installation) == installation
end

-- Another installation's mark counts as none, so no script reads or changes its data.
local function read_mark(key)
  local value = text(try('GET', key))
  local mark = value and is_ours(value) and sub(value, #installation + 1)
  return mark and #mark >= 24 and (#mark - 8) % 16 == 0 and mark
end

local function write_mark(key, mark)
  call('SET', key, installation .. mark)
end

local function position_of_mark(mark)
  return (struct.unpack('>I8', mark, 9))
end

-- The record's position, and whether it has a body. Nothing, unless it is of the mark's fill.
local function read_record_head(key, mark)
  local head = text(try('GETRANGE', key, 0, RECORD_HEAD))
  if not head or #head < RECORD_HEAD or sub(head, 1, 4) ~= sub(mark, 1, 4) then return nil end
  return struct.unpack('>I8', head, 5), #head > RECORD_HEAD
end

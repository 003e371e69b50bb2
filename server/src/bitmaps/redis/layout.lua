-- luacheck: ignore 211 (connection.rs puts this at the top of each script, which uses a part of it)
-- A mark's key holds the installation's id, and then the mark.
-- A mark is [fill: 4][first day: 4][position: 8][token: 8], and then more batches; see mark.rs.
-- A record is [fill: 4][position: 8][body], and is the user as of the batch at that position.

local call, try, sub = redis.call, redis.pcall, string.sub
local RECORD_HEAD = 12
-- Well below the 8,000 values at which unpack fails.
local KEYS_PER_READ = 1000

-- connection.rs puts this after every script's own arguments, which the scripts then see alone.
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

-- The values of KEYS[first] to KEYS[last], by key. One call costs far less than one for each.
local function read_values(first, last)
  local values = {}
  for from = first, last, KEYS_PER_READ do
    local found = call('MGET', unpack(KEYS, from, math.min(from + KEYS_PER_READ - 1, last)))
    for i = 1, #found do values[KEYS[from + i - 1]] = found[i] end
  end
  return values
end

-- Another installation's mark counts as none, so no script reads or changes its data.
local function mark_in(value)
  local mark = value and is_ours(value) and sub(value, #installation + 1)
  return mark and #mark >= 24 and (#mark - 8) % 16 == 0 and mark
end

local function read_mark(key)
  return mark_in(text(try('GET', key)))
end

local function write_mark(key, mark)
  call('SET', key, installation .. mark)
end

local function position_of_mark(mark)
  return (struct.unpack('>I8', mark, 9))
end

-- The record's position, and whether it has a body. Nothing, unless it is of the mark's fill.
local function record_head(value, mark)
  if not value or #value < RECORD_HEAD then return nil end
  local fill, position = struct.unpack('>c4I8', value)
  if fill ~= sub(mark, 1, 4) then return nil end
  return position, #value > RECORD_HEAD
end

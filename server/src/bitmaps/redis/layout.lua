-- luacheck: ignore 211 (connection.rs puts this at the top of each script, which uses a part of it)
-- Reads and writes the stored layouts, for all scripts.
-- A cursor's key holds the installation's id, and then the cursor. See cursor.rs.
-- A cursor is [rebuild id: 4][first day: 4][position: 8][token: 8], and then more batches.
-- A record is [rebuild id: 4][position: 8][body]: the user as of the batch at that position.

local call, try, sub = redis.call, redis.pcall, string.sub
local RECORD_HEAD = 12
-- Well below the 8,000 values at which unpack fails.
local KEYS_PER_READ = 1000

-- connection.rs appends the installation's id to the arguments. Removing it leaves the script's
-- own.
local installation = table.remove(ARGV)

-- Returns the reply to a `try`, or false if the key has another type.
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

-- Returns the cursor in a key's value. Another installation's cursor counts as missing, so no
-- script reads or changes that installation's data.
local function cursor_in(value)
  local cursor = value and is_ours(value) and sub(value, #installation + 1)
  return cursor and #cursor >= 24 and (#cursor - 8) % 16 == 0 and cursor
end

local function read_cursor(key)
  return cursor_in(text(try('GET', key)))
end

local function write_cursor(key, cursor)
  call('SET', key, installation .. cursor)
end

local function position_of_cursor(cursor)
  return (struct.unpack('>I8', cursor, 9))
end

-- Returns the record's position, and whether it has a body. Returns nil unless the record has the
-- cursor's rebuild id.
local function record_head(value, cursor)
  if not value or #value < RECORD_HEAD then return nil end
  local rebuild_id, position = struct.unpack('>c4I8', value)
  if rebuild_id ~= sub(cursor, 1, 4) then return nil end
  return position, #value > RECORD_HEAD
end

#!lua
-- luacheck: read globals call try sub text cursor_in position_of_cursor read_values record_head
-- Writes users' records and month bitmaps as SQL had them after one batch. Running it twice, or
-- late, changes no answer.
--
-- KEYS: for each user, their shard's cursor, their record, and some months.
-- ARGV:
-- - the batch, and the seconds for which a retired month stays;
-- - for each user, the number of months, the record's action, and each month's action. apply.rs
--   encodes the actions.
--
-- Returns, for each user, how many months it retired. The number is -1 if their shard has no
-- cursor. It is -2 if a month was to be deleted, but their record is from a later batch.

local batch, retired_seconds = ARGV[1], ARGV[2]
local position = struct.unpack('>I8', batch)
local values = read_values(1, #KEYS)
local cursors = {}

-- A user who is erased and comes back is written twice in one call, so `set` and `delete` keep
-- `values` current.
local function set(key, value)
  call('SET', key, value)
  values[key] = value
end

local function delete(key)
  values[key] = false
  return call('DEL', key)
end

-- Returns the shard's cursor, and appends the batch to its key. If SQL goes back to an earlier copy
-- that lacks this batch, the replicator then notices.
local function noted_cursor(key)
  if cursors[key] == nil then
    local cursor = cursor_in(values[key])
    if cursor and sub(cursor, -16) ~= batch then call('APPEND', key, batch) end
    cursors[key] = cursor
  end
  return cursors[key]
end

local function write_month(key, action)
  local kind = sub(action, 1, 1)
  if kind == 'D' then
    delete(key)
  elseif kind == 'R' then
    if retired_seconds == '0' then return delete(key) end
    return call('EXPIRE', key, retired_seconds, 'NX')
  else
    local bitmap, before, offset = struct.unpack('Bc0Bc0B', action, 2)
    if kind == 'S' and (values[key] or '') == before and text(try('SETBIT', key, offset, 1)) then
      values[key] = bitmap
    end
    -- The key may have been evicted, or have missed a write.
    if values[key] ~= bitmap then set(key, bitmap) end
  end
  return 0
end

local function write_user(key_base, argument_base, month_count)
  local cursor = noted_cursor(KEYS[key_base + 1])
  if not cursor then return -1 end
  local record, action = KEYS[key_base + 2], ARGV[argument_base + 2]
  local kind = sub(action, 1, 1)
  local cursor_position = position_of_cursor(cursor)
  local stored = record_head(values[record], cursor)
  -- A missing record has no position, but any batch up to the cursor may have erased it.
  if position < (stored or cursor_position) then
    for i = 3, month_count + 2 do
      if ARGV[argument_base + i] == 'D' then
        if stored then return -2 end
        delete(KEYS[key_base + i])
      end
    end
    if not stored then delete(record) end
    return 0
  end

  -- An erasure leaves a record with no body until the cursor has passed it. That keeps a late write
  -- from bringing the user back.
  if kind == 'P' or (kind == 'E' and position > cursor_position) then
    set(record, sub(cursor, 1, 4) .. sub(batch, 1, 8) .. sub(action, 2))
  else
    delete(record)
  end
  local retired = 0
  for i = 3, month_count + 2 do
    retired = retired + write_month(KEYS[key_base + i], ARGV[argument_base + i])
  end
  return retired
end

local results = {}
local base = 0
while base < #KEYS do
  local month_count = tonumber(ARGV[base + 3])
  results[#results + 1] = write_user(base, base + 2, month_count)
  base = base + 2 + month_count
end
return results

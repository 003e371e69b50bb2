#!lua
-- luacheck: read globals call try sub text mark_in position_of_mark read_values record_head
-- Writes users' records and month bitmaps as SQL had them after one batch. Doing so twice, or late,
-- changes no answer.
--
-- KEYS: for each user, their shard's mark, their record, and some months.
-- ARGV: the batch, and the seconds for which a retired month stays. Then, for each user: how many
--       months, the record's action, and each month's action. apply.rs spells the actions.
-- Returns, for each user, how many months it retired. It is -1 if their shard has no mark, and -2 if
-- a month was to be deleted, but their record is from a later batch.

local batch, retired_seconds = ARGV[1], ARGV[2]
local position = struct.unpack('>I8', batch)
local values = read_values(1, #KEYS)
local marks = {}

-- A user who is erased and comes back is written twice, so these two keep `values` true.
local function set(key, value)
  call('SET', key, value)
  values[key] = value
end

local function delete(key)
  values[key] = false
  return call('DEL', key)
end

-- The mark notes the batch, so that an earlier copy of SQL is found out.
local function noted_mark(key)
  if marks[key] == nil then
    local mark = mark_in(values[key])
    if mark and sub(mark, -16) ~= batch then call('APPEND', key, batch) end
    marks[key] = mark
  end
  return marks[key]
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
  local mark = noted_mark(KEYS[key_base + 1])
  if not mark then return -1 end
  local record, action = KEYS[key_base + 2], ARGV[argument_base + 2]
  local kind = sub(action, 1, 1)
  local marked = position_of_mark(mark)
  local stored = record_head(values[record], mark)
  -- A missing record has no position, but may have been erased by any batch up to the mark.
  if position < (stored or marked) then
    for i = 3, month_count + 2 do
      if ARGV[argument_base + i] == 'D' then
        if stored then return -2 end
        delete(KEYS[key_base + i])
      end
    end
    if not stored then delete(record) end
    return 0
  end

  -- An erasure leaves a record with no body until the mark has passed it, which stops late writes.
  if kind == 'P' or (kind == 'E' and position > marked) then
    set(record, sub(mark, 1, 4) .. sub(batch, 1, 8) .. sub(action, 2))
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

#!lua
-- luacheck: read globals current_epoch
-- Applies commits that were decided elsewhere. Each one is applied whole or not at all.
-- The first line makes Redis refuse the script outright when its memory is full.
--
-- A record starts with its tag, which is its format and version, and then its bit number.
--
-- KEYS: the installation marker and the checked epoch. Then, for each commit: its record, its
--       outbox, and one key per step.
-- ARGV: `request` or `mending`. Then, for each commit: the tag that was read (empty if there was no
--       record), the new tag (empty to erase), the record's body, the outbox entry, a letter per
--       step, and one argument per step.
-- Returns, for each commit, BITCOUNT of the month that a bit was written to (else 0), or one of
-- the negative outcomes below.

local CONFLICT = -1
local WRONG_TYPE = -2
local RESENT = -3
local UNEXPECTED_BIT = -4
local UNCHECKED_EPOCH = -5
local RETIRED_ID = -6

local KEYS_BEFORE_STEPS = 2
local ARGUMENTS_BEFORE_STEPS = 5

local call = redis.call
local try = redis.pcall
local byte = string.byte
local sub = string.sub

local SET_DAY = byte('D')
local CLEAR_DAY = byte('d')
local COUNT_USER = byte('U')
local UNCOUNT_USER = byte('u')
local PUT = byte('P')
local DELETE_MONTH = byte('X')
local EXPIRE_MONTH = byte('E')
local INDEX = byte('I')
local REQUIRE_ABSENT = byte('N')
local REUSE_BIT = byte('B')

if call('EXISTS', KEYS[1]) == 0 then
  return redis.error_reply('EMPTIED it has lost its data')
end

local epoch = current_epoch()
local is_held = ARGV[1] == 'request' and call('GET', KEYS[2]) ~= epoch

-- Any other error, such as the ACL's, is no fault of one user's keys.
local function failed(reply)
  if type(reply) ~= 'table' then return false end
  if not string.find(reply.err, 'WRONGTYPE') and not string.find(reply.err, 'integer') then
    error(reply)
  end
  return true
end

-- Most commits of a batch have the same letters, and a list is much quicker to read than a string.
local steps_by_letters = {}

local function steps_of(letters)
  local steps = steps_by_letters[letters]
  if steps then return steps end
  steps = {}
  for i = 1, #letters do steps[i] = byte(letters, i) end
  steps_by_letters[letters] = steps
  return steps
end

local sound_day_bitmaps = {}

-- A script never rolls back, so whatever could fail is tried before the first write.
local function find_obstacle(steps, key_base, argument_base)
  for i = 1, #steps do
    local step = steps[i]
    local key = KEYS[key_base + i]
    if step == SET_DAY or step == CLEAR_DAY then
      local old_bit = try('GETBIT', key, ARGV[argument_base + i])
      if failed(old_bit) then return WRONG_TYPE end
      if (old_bit == 1) == (step == SET_DAY) then return UNEXPECTED_BIT end
    elseif (step == COUNT_USER or step == UNCOUNT_USER) and not sound_day_bitmaps[key] then
      if failed(try('STRLEN', key)) then return WRONG_TYPE end
      sound_day_bitmaps[key] = true
    elseif step == REQUIRE_ABSENT and call('EXISTS', key) == 1 then
      return RETIRED_ID
    end
  end
end

local function apply_steps(steps, key_base, argument_base, bit_number)
  local count = 0
  for i = 1, #steps do
    local step = steps[i]
    local key = KEYS[key_base + i]
    local argument = ARGV[argument_base + i]
    if step == SET_DAY or step == CLEAR_DAY then
      call('SETBIT', key, argument, step == SET_DAY and '1' or '0')
      count = call('BITCOUNT', key)
    elseif step == COUNT_USER then
      call('SETBIT', key, bit_number, '1')
    elseif step == UNCOUNT_USER then
      -- Writing a zero would create the bitmap or lengthen it.
      if call('GETBIT', key, bit_number) == 1 then call('SETBIT', key, bit_number, '0') end
    elseif step == PUT then
      call('SET', key, argument)
    elseif step == DELETE_MONTH then
      call('DEL', key)
    elseif step == EXPIRE_MONTH then
      call('EXPIRE', key, argument)
    elseif step == INDEX then
      -- The index only serves to free memory, so it must not fail a commit that is half written.
      try('ZADD', key, string.match(argument, '(%S+) (.+)'))
    end
  end
  return count
end

-- This commit's keys start after KEYS[key_base], and its arguments after ARGV[argument_base].
local function commit(key_base, argument_base)
  local record = KEYS[key_base + 1]
  local outbox = KEYS[key_base + 2]
  local expected_tag = ARGV[argument_base + 1]
  local new_tag = ARGV[argument_base + 2]
  local body = ARGV[argument_base + 3]
  local entry = ARGV[argument_base + 4]
  local steps = steps_of(ARGV[argument_base + 5])
  local step_keys = key_base + KEYS_BEFORE_STEPS
  local step_arguments = argument_base + ARGUMENTS_BEFORE_STEPS

  local head = try('GETRANGE', record, '0', '12')
  if failed(head) then return WRONG_TYPE end
  local found_tag = sub(head, 1, 9)
  if found_tag ~= expected_tag then
    return found_tag == new_tag and RESENT or CONFLICT
  end
  if is_held then return UNCHECKED_EPOCH end
  local obstacle = find_obstacle(steps, step_keys, step_arguments)
  if obstacle then return obstacle end

  -- A missing record's first step has its bit number: REUSE_BIT as its argument, or else `A`,
  -- whose key is the shard's counter.
  local packed_bit = sub(head, 10)
  if packed_bit == '' and steps[1] == REUSE_BIT then
    packed_bit = ARGV[step_arguments + 1]
  elseif packed_bit == '' then
    local count = try('INCR', KEYS[step_keys + 1])
    if failed(count) then return WRONG_TYPE end
    packed_bit = struct.pack('>I4', count - 1)
  end
  local stamped_entry = entry .. epoch .. packed_bit
  if failed(try('XADD', outbox, '*', 'e', stamped_entry)) then return WRONG_TYPE end
  if new_tag == '' then
    call('DEL', record)
  else
    call('SET', record, new_tag .. packed_bit .. body)
  end
  local bit_number = struct.unpack('>I4', packed_bit)
  return apply_steps(steps, step_keys, step_arguments, bit_number)
end

local outcomes = {}
local key_base = 2
local argument_base = 1
while ARGV[argument_base + 1] do
  outcomes[#outcomes + 1] = commit(key_base, argument_base)
  local step_count = #ARGV[argument_base + ARGUMENTS_BEFORE_STEPS]
  key_base = key_base + KEYS_BEFORE_STEPS + step_count
  argument_base = argument_base + ARGUMENTS_BEFORE_STEPS + step_count
end
return outcomes

#!lua
-- Applies commits that were decided elsewhere. Each one is applied whole or not at all.
-- The first line makes Redis refuse the script outright when its memory is full.
--
-- KEYS: the installation marker; then, for each commit, its record, outbox and bit counter, and one key per step.
-- ARGV: for each commit, the head that was read, the new head (empty to erase), the body, the outbox entry,
--       a letter per step, and one argument per step.
-- Returns, for each commit, BITCOUNT of the month that a bit was written to (else 0), or a negative outcome.

local CONFLICT, WRONG_TYPE, RESENT = -1, -2, -3
local call, pcall_redis, byte, sub = redis.call, redis.pcall, string.byte, string.sub
local SET_DAY, CLEAR_DAY, SET_USER, CLEAR_USER, PUT, DELETE, EXPIRE, REMEMBER = byte('DdUuPXER', 1, 8)

if call('EXISTS', KEYS[1]) == 0 then
  return redis.error_reply('EMPTIED it has lost its data')
end

local function failed(reply)
  return type(reply) == 'table'
end

local checked_bitmaps = {}

-- A script never rolls back, so whatever could fail is tried before the first write.
local function obstacle(steps, key_base, argument_base)
  for i = 1, #steps do
    local step, key = byte(steps, i), KEYS[key_base + i]
    if step == SET_DAY or step == CLEAR_DAY then
      local old_bit = pcall_redis('GETBIT', key, ARGV[argument_base + i])
      if failed(old_bit) then return WRONG_TYPE end
      if (old_bit == 1) == (step == SET_DAY) then return CONFLICT end
    elseif (step == SET_USER or step == CLEAR_USER) and not checked_bitmaps[key] then
      if failed(pcall_redis('STRLEN', key)) then return WRONG_TYPE end
      checked_bitmaps[key] = true
    end
  end
end

local function apply(steps, key_base, argument_base, bit)
  local count = 0
  for i = 1, #steps do
    local step, key, argument = byte(steps, i), KEYS[key_base + i], ARGV[argument_base + i]
    if step == SET_DAY or step == CLEAR_DAY then
      call('SETBIT', key, argument, step == SET_DAY and '1' or '0')
      count = call('BITCOUNT', key)
    elseif step == SET_USER then
      call('SETBIT', key, bit, '1')
    elseif step == CLEAR_USER then
      -- Writing a zero would create the bitmap or lengthen it.
      if call('GETBIT', key, bit) == 1 then call('SETBIT', key, bit, '0') end
    elseif step == PUT then
      call('SET', key, argument)
    elseif step == DELETE then
      call('DEL', key)
    elseif step == EXPIRE then
      call('EXPIRE', key, argument)
    elseif step == REMEMBER then
      call('SET', key, argument, 'EX', '86400')
    end
  end
  return count
end

local function commit(k, a)
  local record, expected, head, steps = KEYS[k], ARGV[a], ARGV[a + 1], ARGV[a + 4]
  local found = pcall_redis('GETRANGE', record, '0', '12')
  if failed(found) then return WRONG_TYPE end
  local found_head, bit = sub(found, 1, 9), sub(found, 10)
  if found_head ~= expected then
    return found_head == head and RESENT or CONFLICT
  end
  local refusal = obstacle(steps, k + 2, a + 4)
  if refusal then return refusal end

  if bit == '' then
    local count = pcall_redis('INCR', KEYS[k + 2])
    if failed(count) then return WRONG_TYPE end
    bit = struct.pack('>I4', count - 1)
  end
  if failed(pcall_redis('XADD', KEYS[k + 1], '*', 'e', ARGV[a + 3])) then return WRONG_TYPE end
  if head == '' then call('DEL', record) else call('SET', record, head .. bit .. ARGV[a + 2]) end
  return apply(steps, k + 2, a + 4, (struct.unpack('>I4', bit)))
end

local outcomes, k, a = {}, 2, 1
while ARGV[a] do
  outcomes[#outcomes + 1] = commit(k, a)
  local steps = #ARGV[a + 4]
  k, a = k + 3 + steps, a + 5 + steps
end
return outcomes

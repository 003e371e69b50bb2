#!lua
-- luacheck: read globals call try sub text is_ours read_mark write_mark position_of_mark
-- Replaces all of one shard's day bitmaps, and sets its mark to a batch that they have everything of.
--
-- KEYS: the mark, the day counts, the owner's key, then day bitmaps.
-- ARGV: the fill that the mark must have, empty for no mark. The new mark. The owner's value for
--       a new fill. Then, for each day, its field and its bitmap, which is empty to delete it.

local counts, new_mark = KEYS[2], ARGV[2]
local owner = text(try('GET', KEYS[3]))
if owner and not is_ours(owner) then return end
local mark = read_mark(KEYS[1]) or ''
if sub(mark, 1, 4) ~= ARGV[1] then return end
if sub(mark, 1, 4) == sub(new_mark, 1, 4) then
  -- The records stay, so the mark may only go back, and SQL still has to know their batches.
  if position_of_mark(mark) < position_of_mark(new_mark) then return end
  new_mark = new_mark .. sub(mark, 9)
else
  call('SET', KEYS[3], ARGV[3])
end

call('DEL', counts)
for i = 4, #KEYS do
  local field, bitmap = ARGV[2 * i - 4], ARGV[2 * i - 3]
  if bitmap == '' then
    call('DEL', KEYS[i])
  else
    call('SET', KEYS[i], bitmap)
    call('HSET', counts, field, call('BITCOUNT', KEYS[i]))
  end
end
call('HSET', counts, 'fill', sub(new_mark, 1, 4))
write_mark(KEYS[1], new_mark)

#!lua flags=allow-oom
-- Deletes an outbox's entries up to the last that SQL has, unless its id has come to mean another
-- entry. A new primary gives out the same ids again if the stream's ids are ahead of its clock.
-- KEYS: the outbox. ARGV: the id of that entry, its bytes, and the next id that there can be.
-- Returns how many it deleted.

local last = redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1])[1]
if not last then return 0 end
local fields = last[2]
local bytes = #fields == 2 and fields[2] or table.concat(fields, ' ')
if bytes ~= ARGV[2] then return 0 end
return redis.call('XTRIM', KEYS[1], 'MINID', ARGV[3])

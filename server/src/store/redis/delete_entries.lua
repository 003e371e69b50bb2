#!lua flags=allow-oom
-- Deletes outbox entries that SQL has, unless their ids have come to mean other entries. A new
-- primary gives out the same ids again if the stream's ids are ahead of its clock.
-- KEYS: the outbox. ARGV: the bytes of the last entry, then the ids, oldest first.

local last_id = ARGV[#ARGV]
local last = redis.call('XRANGE', KEYS[1], last_id, last_id)[1]
if not last then return end
local fields = last[2]
local bytes = #fields == 2 and fields[2] or table.concat(fields, ' ')
if bytes == ARGV[1] then redis.call('XDEL', KEYS[1], unpack(ARGV, 2)) end

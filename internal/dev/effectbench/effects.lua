-- The effects of packs/bench. The host passes the pack's names, which so are locals.
local Power, Health, Rank, Suit, Life, Score, Deck, Hand, Field = ...
local floor, sort = math.floor, table.sort
local effects = {}

function effects.Swarm(you)
  local sting, cards = 0, you:cards(Field)
  for i = 1, #cards do
    sting = sting + cards[i]:get(Power)
  end
  you:opponent():add(Life, -sting)
end

function effects.Drain(you)
  local foe = you:opponent()
  local n = you:get(Life) < foe:get(Life) and 3 or 2
  foe:add(Life, -n)
  you:add(Life, n)
end

function effects.Snipe(you)
  local best, top, cards = nil, -1, you:opponent():cards(Field)
  for i = 1, #cards do
    local c = cards[i]
    local threat = 2 * c:get(Power) + c:get(Rank)
    if threat > top then best, top = c, threat end
  end
  best:add(Health, -1)
end

function effects.Rally(you)
  local least, cards, strong = floor(you:count(Hand) / 3), you:cards(Field), {}
  for i = 1, #cards do
    local c = cards[i]
    if c:get(Power) >= least then strong[#strong + 1] = c end
  end
  you:set(Score, #strong)
end

local function byRank(a, b) return a:get(Rank) > b:get(Rank) end

function effects.Podium(you)
  local hand, score = you:cards(Hand), 0
  sort(hand, byRank)
  for i = 1, 3 do
    score = score + (4 - i) * hand[i]:get(Rank)
  end
  you:set(Score, score)
end

function effects.Showdown(you)
  local ranks, suits = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, {0, 0, 0, 0}
  local hand = you:cards(Hand)
  for i = 1, #hand do
    local c = hand[i]
    local rank, suit = c:get(Rank) + 1, c:get(Suit) + 1
    ranks[rank] = ranks[rank] + 1
    suits[suit] = suits[suit] + 1
  end
  local score, run = 0, 0
  for i = 1, 14 do
    local n = ranks[i]
    run = n == 0 and 0 or run + 1
    score = score + n * (n - 1)
    if run >= 3 then score = score + run end
  end
  for i = 1, 4 do
    if suits[i] >= 3 then score = score + 5 end
  end
  you:set(Score, score)
end

function effects.Census(you)
  local seen, kinds, most, cards = {}, 0, 0, you:cards(Field)
  for i = 1, #cards do
    local name = cards[i]:name()
    local n = (seen[name] or 0) + 1
    seen[name] = n
    if n == 1 then kinds = kinds + 1 end
    if n > most then most = n end
  end
  you:set(Score, most * kinds)
end

function effects.Skirmish(you)
  local ours, cards = {power = 0, health = 0}, you:cards(Field)
  for i = 1, #cards do
    local c = cards[i]
    ours.power = ours.power + c:get(Power)
    ours.health = ours.health + 8 * c:get(Health)
  end
  local theirs, rounds = {power = ours.power - 3, health = ours.health + 20}, 0
  while ours.health > 0 and theirs.health > 0 do
    rounds = rounds + 1
    theirs.health = theirs.health - (ours.power + rounds % 3)
    ours.health = ours.health - floor(theirs.power * 0.75)
  end
  you:set(Score, rounds)
end

local function reach(cards, i, room)
  local c = cards[i]
  if not c then return 0 end
  local best, rank = reach(cards, i + 1, room), c:get(Rank)
  if rank <= room then
    local with = c:get(Power) + reach(cards, i + 1, room - rank)
    if with > best then best = with end
  end
  return best
end

function effects.Bargain(you)
  you:set(Score, reach(you:cards(Hand), 1, 8))
end

function effects.Sift(you)
  local drawn = you:draw(2)
  for i = 1, #drawn do
    local c = drawn[i]
    if c:get(Rank) % 2 == 0 then you:add(Life, 1) end
    c:moveToBottom(Deck)
  end
end

return effects

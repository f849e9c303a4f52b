local Boots = { PRICE = 3, WALK_SPEED = 24 }

-- Returns the coins that are left, or nil if the boots cannot be bought.
function Boots.coinsAfterBuying(coins: number, isOwned: boolean): number?
	return if isOwned or coins < Boots.PRICE then nil else coins - Boots.PRICE
end

return Boots

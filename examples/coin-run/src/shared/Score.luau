local Score = {}

Score.COIN_VALUE = 10

function Score.afterCoins(score: number, coins: number): number
	return score + coins * Score.COIN_VALUE
end

return Score

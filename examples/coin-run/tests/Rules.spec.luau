--# selene: allow(undefined_variable)
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local Boots = require(ReplicatedStorage.Boots)
local Score = require(ReplicatedStorage.Score)

return function()
	describe("Boots", function()
		it("cost their price", function()
			expect(Boots.coinsAfterBuying(5, false)).to.equal(2)
		end)

		it("are not sold to a player who is short, or twice", function()
			expect(Boots.coinsAfterBuying(2, false)).to.equal(nil)
			expect(Boots.coinsAfterBuying(5, true)).to.equal(nil)
		end)
	end)

	describe("Score", function()
		it("counts ten for a coin", function()
			expect(Score.afterCoins(5, 2)).to.equal(25)
		end)
	end)
end

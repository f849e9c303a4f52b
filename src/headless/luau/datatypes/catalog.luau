local enums = require("datatypes/enums")
local kinds = require("datatypes/kinds")

local FIELDS = newproxy()

local function field(params: any, name: any): any
	local value = params[FIELDS][name]
	return if value == nil then error(`{tostring(name)} is not a valid member of CatalogSearchParams`, 3) else value
end

local create = kinds.define("CatalogSearchParams", {
	isMutable = true,
	operators = {
		__index = field,
		__newindex = function(params: any, name: any, value: any)
			local old = field(params, name)
			local kind = kinds.typeof(old)
			params[FIELDS][name] = if kind == "EnumItem"
				then enums.expect(tostring(old.EnumType), value)
				else kinds.expect(value, kind)
		end,
	},
})

local CatalogSearchParams = {}

function CatalogSearchParams.new(): any
	local Enum = enums.Enum
	return create({
		[FIELDS] = {
			SearchKeyword = "",
			MinPrice = 0,
			MaxPrice = 2 ^ 31 - 1,
			SortType = Enum.CatalogSortType.Relevance,
			SortAggregation = Enum.CatalogSortAggregation.AllTime,
			CategoryFilter = Enum.CatalogCategoryFilter.None,
			SalesTypeFilter = Enum.SalesTypeFilter.All,
			BundleTypes = {},
			AssetTypes = {},
			IncludeOffSale = false,
			CreatorName = "",
			CreatorType = Enum.CreatorTypeFilter.All,
			CreatorId = 0,
			Limit = 30,
		},
	})
end

return { CatalogSearchParams = CatalogSearchParams }

-- Every datatype's global, by name.
local all = { Enum = require("datatypes/enums").Enum }

local MODULES = {
	"vectors",
	"cframe",
	"colors",
	"layout",
	"sequences",
	"assets",
	"space",
	"time",
	"random",
	"shared-table",
	"studio",
	"catalog",
}

for _, module in MODULES do
	for name, library in require(`datatypes/{module}`) do
		all[name] = table.freeze(library)
	end
end

return all

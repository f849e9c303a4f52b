-- The events that the engine fires. A script that connects to any other is noted, since its handler will never run.
local classes = require("model/classes")

local function fired() end

for className, names in
	{
		Object = "Changed",
		ValueBase = "Changed",
		Instance = "AncestryChanged AttributeChanged ChildAdded ChildRemoved DescendantAdded DescendantRemoving Destroying",
		DataModel = "Loaded",
		BindableEvent = "Event",
		CollectionService = "TagAdded TagRemoved",
		ChangeHistoryService = "OnRecordingStarted OnRecordingFinished OnUndo OnRedo",
		Selection = "SelectionChanged",
		RunService = "Heartbeat Stepped PreAnimation PreSimulation PostSimulation",
		TweenBase = "Completed",
		LogService = "MessageOut",
		ScriptContext = "Error",
		Humanoid = "Died HealthChanged",
		Players = "PlayerAdded PlayerRemoving",
		Player = "CharacterAdded CharacterRemoving",
		Team = "PlayerAdded PlayerRemoved",
	}
do
	for name in string.gmatch(names, "%S+") do
		classes.define(className, { [name] = fired })
	end
end

return nil

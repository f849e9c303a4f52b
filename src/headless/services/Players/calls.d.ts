// What a client tells the server of its own player's doings.

type ToolAction = "equip" | "unequip" | "drop" | "Activated" | "Deactivated";

interface VmEvents {
  toolAction: (client: number, tool: number, action: ToolAction) => void;
}

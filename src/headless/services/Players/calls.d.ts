// What a client tells the server of its own player's doings.

type ToolAction = "equip" | "unequip" | "drop" | "Activated" | "Deactivated";

interface AnimationCue {
  key: string;
  animator: number;
  asset: string;
  speed: number;
  isLooped: boolean;
  isPlaying: boolean;
}

interface VmEvents {
  animation: (peer: number, cue: AnimationCue) => void;
  interaction: (client: number, instance: number, event: string) => void;
  toolAction: (client: number, tool: number, action: ToolAction) => void;
}

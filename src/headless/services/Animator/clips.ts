// What is known of an animation: all of one registered from a KeyframeSequence, and nothing of one that is an asset.
import * as kinds from "../../luau/datatypes/kinds";
import * as rows from "../../luau/model/rows";
import * as tree from "../../luau/model/tree";

export interface Cue {
  time: number;
  name: string;
  /** A marker's value. A keyframe has none. */
  value?: string;
}

export interface Clip {
  length: number;
  isLooped: boolean;
  priority: Enum.AnimationPriority;
  cues: Cue[];
  source?: Node;
}

/** An asset's real length is on Roblox's servers. */
const UNKNOWN: Clip = { length: 1, isLooped: false, priority: Enum.AnimationPriority.Core, cues: [] };
const registered = new Map<string, Clip>();

export const clipOf = (id: string): Clip => registered.get(id) ?? UNKNOWN;

export function register(_: unknown, sequence: Node): string {
  if (!tree.isA(sequence, "KeyframeSequence")) return kinds.needsStudio(`Registering a ${sequence.class.name}`);
  const cues: Cue[] = [];
  for (const { Time: time, Name: name } of tree.objects(tree.children(sequence), "Keyframe")) cues.push({ time, name });
  for (const marker of tree.objects(tree.descendants(sequence), "KeyframeMarker")) {
    if (marker.Parent?.IsA("Keyframe")) cues.push({ time: marker.Parent.Time, name: marker.Name, value: marker.Value });
  }
  cues.sort((a, b) => a.time < b.time);
  const id = "%032x".format(registered.size() + 1);
  const { Loop: isLooped, Priority: priority } = sequence.object;
  registered.set(id, {
    length: cues[cues.size() - 1]?.time ?? 0,
    isLooped,
    priority,
    cues,
    source: rows.clone(sequence),
  });
  return id;
}

export function sequenceOf(_: unknown, id: string): Instance | undefined {
  return (clipOf(id).source ?? kinds.needsStudio("Loading an animation asset")).object.Clone();
}

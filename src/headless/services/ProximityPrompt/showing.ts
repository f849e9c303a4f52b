// Which prompts a client shows, and holding one down.

import * as changes from "../../luau/model/changes";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { currentCamera, partsBetween } from "../Camera/projection";
import { liveSet } from "../live-sets";
import { blockedDepth } from "../Mouse/picking";
import { interact } from "../Players/interactions";
import { localCharacter } from "../Players/local-character";
import { bindRenderStep } from "../RunService/render-steps";

type Prompt = Node<ProximityPrompt>;
interface Hold {
  prompt: Prompt;
  timer?: thread;
}

const CHECK_SECONDS = 0.1;
const { get } = store;
let shown: Prompt[] = [];
let held: Hold | undefined;
let checkedAt = -math.huge;
let checkedFrom: Vector3 | undefined;
let prompts = (): Prompt[] => [];

function positionOf({ parent }: Node): Vector3 | undefined {
  if (!parent || !tree.serviceOf(parent)?.class.isA.Workspace) return undefined;
  if (tree.isA(parent, "Attachment")) return parent.object.WorldPosition;
  return tree.isA(parent, "PVInstance") ? parent.object.GetPivot().Position : undefined;
}

function playerPosition(): Vector3 | undefined {
  const character = localCharacter();
  return character && tree.childOfClass(character, "Humanoid")?.object.RootPart?.Position;
}

function isInSight(prompt: Prompt, point: Vector3): boolean {
  const own = prompt.object.FindFirstAncestorWhichIsA("PVInstance");
  const ignored = [
    own?.Parent?.IsA("Model") && !own.Parent.IsA("Workspace") ? own.Parent : own,
    localCharacter()?.object,
  ].filterUndefined();
  const { Position: eye, LookVector: look } = currentCamera().CFrame;
  return partsBetween(eye.add(look.mul(blockedDepth(ignored))), point, ignored).every((part) => part.Transparency > 0);
}

function inReach(from: Vector3): Prompt[] {
  const near: [Prompt, number][] = [];
  for (const prompt of prompts()) {
    const point = get(prompt, "Enabled") ? positionOf(prompt) : undefined;
    const distance = point ? point.sub(from).Magnitude : math.huge;
    if (!point || distance > get(prompt, "MaxActivationDistance")) continue;
    if (!get(prompt, "RequiresLineOfSight") || isInSight(prompt, point)) near.push([prompt, distance]);
  }
  const chosen: Prompt[] = [];
  const rule = (prompt: Prompt): string => get(prompt, "Exclusivity").Name;
  const excludes = (nearer: Prompt, prompt: Prompt): boolean =>
    rule(nearer) !== "AlwaysShow" &&
    (rule(nearer) === "OneGlobally" ||
      rule(prompt) === "OneGlobally" ||
      get(nearer, "KeyboardKeyCode") === get(prompt, "KeyboardKeyCode"));
  const most = get(place.service("ProximityPromptService"), "MaxPromptsVisible");
  for (const [prompt] of near.sort((a, b) => a[1] < b[1])) {
    if (chosen.size() < most && (rule(prompt) === "AlwaysShow" || !chosen.some((nearer) => excludes(nearer, prompt))))
      chosen.push(prompt);
  }
  return chosen;
}

function check(): void {
  const [service, before] = [place.service("ProximityPromptService"), shown];
  [checkedAt, checkedFrom] = [scheduler.now(), playerPosition()];
  shown = checkedFrom && get(service, "Enabled") ? inReach(checkedFrom) : [];
  for (const prompt of before.filter((each) => !shown.includes(each))) {
    endHold(prompt);
    tree.fire(prompt, "PromptHidden");
    tree.fire(service, "PromptHidden", prompt.object);
  }
  for (const prompt of shown.filter((each) => !before.includes(each))) {
    tree.fire(prompt, "PromptShown", Enum.ProximityPromptInputType.Keyboard);
    tree.fire(service, "PromptShown", prompt.object, Enum.ProximityPromptInputType.Keyboard);
  }
}

export function beginHold(prompt: Prompt): void {
  check();
  if (held || !shown.includes(prompt)) return;
  const hold: Hold = { prompt };
  held = hold;
  const seconds = get(prompt, "HoldDuration");
  const complete = (): void => {
    hold.timer = undefined;
    if (seconds > 0) interact(prompt, "PromptButtonHoldEnded");
    interact(prompt, "Triggered");
  };
  if (seconds <= 0) {
    complete();
    return;
  }
  hold.timer = task.delay(seconds, scheduler.create(complete, scheduler.ENGINE));
  interact(prompt, "PromptButtonHoldBegan");
}

export function endHold(prompt: Prompt): void {
  if (held?.prompt !== prompt) return;
  const { timer } = held;
  held = undefined;
  if (timer) task.cancel(timer);
  interact(prompt, timer ? "PromptButtonHoldEnded" : "TriggerEnded");
}

/** Returns whether a prompt took the key. */
export function routePrompt({ KeyCode: key, UserInputState: state }: InputObject): boolean {
  if (key.Value === 0 || prompts().isEmpty()) return false;
  check();
  const prompt = shown.find((each) => get(each, "KeyboardKeyCode") === key);
  if (prompt) (state === Enum.UserInputState.Begin ? beginHold : endHold)(prompt);
  return prompt !== undefined;
}

export function watchPrompts(): void {
  prompts = liveSet("ProximityPrompt");
  changes.observe((kind, node) => {
    if (node.class.isA.ProximityPrompt || node.class.isA.ProximityPromptService || kind === "parent")
      checkedFrom = undefined;
  });
  bindRenderStep({
    name: "proximity prompts",
    priority: math.huge,
    context: scheduler.ENGINE,
    isNeeded: () => prompts().size() + shown.size() > 0 && playerPosition() !== checkedFrom,
    body: () => scheduler.now() - checkedAt >= CHECK_SECONDS && check(),
  });
}

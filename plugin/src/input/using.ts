// The actions that use something in the world, each of which checks that the game took it.
import type { Call } from "../call";
import { resolve } from "../place/resolver";
import { evaluateInGame } from "../playtest/game-code";
import { boundsOf } from "../playtest/viewport";
import { fail } from "../portable/failure";
import { waitUntil } from "../waiting";
import { type Action, conditionBody } from "./actions";
import { lookAt } from "./aiming";
import { livingBody, localPlayer } from "./character";

const ANSWER_SECONDS = 1;
const WAIT_FOR_SECONDS = 10;

function isHeardAfter(signal: RBXScriptSignal, seconds: number, act: () => void): boolean {
  let isHeard = false;
  const subscription = signal.Connect(() => (isHeard = true));
  const [ok, thrown] = pcall(act);
  if (ok) waitUntil(() => isHeard, seconds);
  subscription.Disconnect();
  if (!ok) throw thrown;
  return isHeard;
}

function tooFar(point: Vector3 | undefined, reach: number): string | undefined {
  const distance = point ? point.sub(livingBody().root.Position).Magnitude : 0;
  return distance > reach
    ? `it is ${"%.1f".format(distance)} studs away, and its MaxActivationDistance is ${reach}`
    : undefined;
}

/** Clicks, and fails if the subject has a ClickDetector that did not notice. */
export function clickChecked(subject: Instance | undefined, { button = "left" }: Action, click: () => void): void {
  const detector = subject?.IsA("ClickDetector") ? subject : subject?.FindFirstChildWhichIsA("ClickDetector");
  if (!detector || button === "middle") {
    click();
    return;
  }
  const [centre, reach] = [boundsOf(detector.Parent as Instance)?.centre, detector.MaxActivationDistance];
  if (isHeardAfter(button === "left" ? detector.MouseClick : detector.RightMouseClick, ANSWER_SECONDS, click)) return;
  const cause = livingBody().character.FindFirstChildOfClass("Tool") ? "a tool is equipped" : tooFar(centre, reach);
  fail(
    "failed",
    `The ClickDetector did not take the click: ${cause ?? "a GUI or a bound action took it first"}.`,
    "Walk nearer, put the tool away with equip, or close the GUI.",
  );
}

export function triggerPrompt({ path = "" }: Action): string {
  const named = resolve(path);
  const prompt = named.IsA("ProximityPrompt") ? named : named.FindFirstChildWhichIsA("ProximityPrompt", true);
  if (!prompt) return fail("invalid_argument", `${path} has no ProximityPrompt.`, "Name a prompt, or what holds it.");
  const holder = prompt.Parent as Instance;
  const point = holder.IsA("Attachment") ? holder.WorldPosition : boundsOf(holder)?.centre;
  livingBody();
  // Roblox shows a prompt only while it is on screen.
  if (point) lookAt(point);
  const isTriggered = isHeardAfter(prompt.Triggered, prompt.HoldDuration + ANSWER_SECONDS, () =>
    prompt.InputHoldBegin(),
  );
  prompt.InputHoldEnd();
  if (isTriggered) return `triggered ${prompt.ActionText}`;
  const cause = prompt.Enabled ? tooFar(point, prompt.MaxActivationDistance) : "it is not Enabled";
  return fail(
    "failed",
    `${path} was not triggered: ${cause ?? "it is out of sight, or a nearer prompt hides it"}.`,
    "Walk to where the player is offered it.",
  );
}

/** A tool is designed in StarterPack and held as a copy, so only the end of its path counts. */
export function equip({ path }: Action): string {
  const { character, humanoid } = livingBody();
  if (path === undefined) {
    humanoid.UnequipTools();
    return "unequipped";
  }
  const owned = (): Tool[] =>
    [...character.GetChildren(), ...(localPlayer().FindFirstChildOfClass("Backpack")?.GetChildren() ?? [])].filter(
      (each): each is Tool => each.IsA("Tool"),
    );
  const [isPath, original] = pcall(() => resolve(path));
  const name = isPath ? original.Name : path;
  const find = (): Tool | undefined =>
    owned().find((tool) => tool === original) ?? owned().find((tool) => tool.Name === name);
  waitUntil(() => find() !== undefined, ANSWER_SECONDS);
  const tool = find();
  const names = owned()
    .map((each) => each.Name)
    .join(", ");
  if (!tool)
    return fail(
      "not_found",
      `The player has no tool named ${name}.`,
      names === "" ? "Its Backpack is empty." : `It has: ${names}.`,
    );
  humanoid.EquipTool(tool);
  return `equipped ${name}`;
}

export function waitFor({ code = "", seconds = WAIT_FOR_SECONDS }: Action, call: Call): string {
  const started = os.clock();
  const loop = `local deadline = os.clock() + ${seconds} while not holds() do if os.clock() >= deadline then return false end task.wait() end return true`;
  const { returned, error: failure } = evaluateInGame(
    `local function holds() ${conditionBody(code)}\nend ${loop}`,
    call,
  );
  if (failure) fail(failure.code, failure.message, failure.hint);
  if (returned[0] !== true)
    fail(
      "timeout",
      `The condition was still false after ${seconds} s: ${code}`,
      "Check what the game does, or allow more seconds.",
    );
  return `true after ${"%.1f".format(os.clock() - started)} s`;
}

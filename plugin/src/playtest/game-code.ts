import type { Call } from "../call";
import { LONGEST_ASSIGNED_SOURCE } from "../place/source";
import type { Evaluation } from "../portable/evaluate";
import { fail } from "../portable/failure";
import { decode } from "../portable/json";
import { RUNNER_NAME } from "../portable/wire.generated";
import { Pending, waitUntil } from "../waiting";

const RUNNER_SOURCE = "require(script.portable.runner).serve(script.Requests, script.Replies)";
const START_SECONDS = 15;

interface Runner {
  holder: Script;
  requests: BindableEvent;
  replies: BindableEvent;
}

let runner: Runner | undefined;

function add<Class extends keyof CreatableInstances>(className: Class, name: string): CreatableInstances[Class] {
  const instance = new Instance(className);
  instance.Name = name;
  instance.Archivable = false;
  return instance;
}

function scriptHome(): Instance | undefined {
  if (game.GetService("RunService").IsServer()) return game.GetService("ServerScriptService");
  return (game.GetService("Players").LocalPlayer as Player | undefined)?.FindFirstChildOfClass("PlayerScripts");
}

/** A plugin has a require cache of its own, so live module state is only to be had from a script of the game's. */
function startRunner(home: Instance): Runner {
  const holder = add(home.IsA("ServerScriptService") ? "Script" : "LocalScript", RUNNER_NAME);
  const [requests, replies] = [add("BindableEvent", "Requests"), add("BindableEvent", "Replies")];
  const pluginRoot = script.Parent?.Parent as Instance;
  for (const name of ["portable", "include"]) (pluginRoot.FindFirstChild(name) as Instance).Clone().Parent = holder;
  requests.Parent = holder;
  replies.Parent = holder;
  holder.Source = RUNNER_SOURCE;
  // Last, since it starts when it is parented.
  holder.Parent = home;
  return { holder, requests, replies };
}

function readyRunner(): Runner {
  const ready = waitUntil(() => {
    const home = scriptHome();
    if (home && runner?.holder.Parent !== home) runner = startRunner(home);
    return runner?.replies.GetAttribute("Ready") === true;
  }, START_SECONDS);
  if (runner && ready) return runner;
  return fail(
    "busy",
    "The playtest does not run scripts yet, so the code did not run.",
    "Resume it if it is paused, or retry.",
  );
}

/** Runs code as the game, with no need for loadstring. The edit copy has already compiled it. */
export function evaluateInGame(code: string, call: Call): Evaluation {
  // Opened on the code's own first line, so that line numbers match.
  const source = `return function(print, warn, ...) ${code}\nend`;
  if (source.size() > LONGEST_ASSIGNED_SOURCE) {
    fail(
      "too_large",
      "Code for a playtest is limited to about 200,000 bytes.",
      "Put it in a ModuleScript and require that.",
    );
  }
  const { holder, requests, replies } = readyRunner();
  if (call.cancelled) fail("cancelled", "The call was cancelled before the code ran.", "Repeat it if you need it.");
  const payload = add("ModuleScript", "code");
  payload.Source = source;
  payload.Parent = holder;
  const reply = new Pending<string>();
  const subscription = replies.Event.Connect(
    (answered: Instance, text: string) => answered === payload && reply.settle(text),
  );
  call.onCancel = () => requests.Fire(payload, true);
  requests.Fire(payload, false);
  let text = reply.wait(1);
  // Code that clears its service takes the runner with it.
  while (text === undefined && holder.Parent) text = reply.wait(1);
  subscription.Disconnect();
  payload.Destroy();
  if (text !== undefined) return decode(text);
  return fail(
    "failed",
    `The code started, but ${RUNNER_NAME} was removed before it finished.`,
    "Leave that script in place.",
  );
}

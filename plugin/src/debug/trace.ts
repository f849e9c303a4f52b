import type { Call, Input, Output } from "../call";
import { readProperty } from "../place/api";
import { pathOf } from "../place/ids";
import { Resolver } from "../place/resolver";
import { gameChildrenOf } from "../place/walk";
import { Describer } from "../portable/describe";
import { fail } from "../portable/failure";
import { display } from "../portable/json";
import packed from "../portable/packed";
import { shorten } from "../portable/text";
import { watchFor } from "./measure";
import { rounded } from "./profiler";

type Trace = Output<"trace_game">;
type Entry = Trace["timeline"][number];
export type Recording = Omit<Trace, "note"> & { remoteFunctions: number };

const MOST_SAMPLES = 3;
const LONGEST_VALUE = 200;
/** Of something that changes every frame, the first few and the last tell the story. */
const MOST_OF_A_KIND = 10;

const shown = (value: unknown): string => display(new Describer().describe(value));

/** Only listens, so that the game's own handlers and callbacks stay as they are. */
class Tracer {
  readonly subscriptions: RBXScriptConnection[] = [];
  readonly remotes = new Map<Instance, { path: string; calls: number; bytes: number; samples: string[] }>();
  readonly timeline: Entry[] = [];
  remoteFunctions = 0;
  private readonly started = os.clock();
  private readonly kinds = new Map<string, { count: number; last?: Entry }>();
  private readonly isServer = game.GetService("RunService").IsServer();

  private listenTo(remote: Instance): void {
    if (remote.IsA("RemoteFunction")) this.remoteFunctions++;
    if (!remote.IsA("BaseRemoteEvent") || this.remotes.has(remote)) return;
    const tally = { path: pathOf(remote), calls: 0, bytes: 0, samples: [] as string[] };
    this.remotes.set(remote, tally);
    const heard = packed((values) => {
      const texts: string[] = [];
      // On the server, the player comes first.
      for (const index of $range(this.isServer ? 2 : 1, values.n)) texts.push(shown(values[index]));
      const text = texts.join(", ");
      const sample = `(${shorten(text, LONGEST_VALUE)})`;
      tally.calls++;
      tally.bytes += text.size();
      if (tally.samples.size() < MOST_SAMPLES && !tally.samples.includes(sample)) tally.samples.push(sample);
    });
    const event = remote as RemoteEvent;
    this.subscriptions.push(this.isServer ? event.OnServerEvent.Connect(heard) : event.OnClientEvent.Connect(heard));
  }

  listenUnder(root: Instance): void {
    for (const each of [root, ...root.QueryDescendants("BaseRemoteEvent, RemoteFunction")]) this.listenTo(each);
    this.subscriptions.push(root.DescendantAdded.Connect((each) => this.listenTo(each)));
  }

  follow(instance: Instance, only: string[] | undefined): void {
    const path = pathOf(instance);
    const note = (change: string, value: string): void => {
      const entry = {
        atSeconds: rounded(os.clock() - this.started),
        path,
        change,
        value: shorten(value, LONGEST_VALUE),
      };
      const kind = this.kinds.get(path + change) ?? { count: 0 };
      this.kinds.set(path + change, kind);
      if (++kind.count <= MOST_OF_A_KIND) this.timeline.push(entry);
      else kind.last = { ...entry, more: kind.last && kind.count - MOST_OF_A_KIND - 1 };
    };
    const changed = (name: string): void => {
      const [isReadable, value] = pcall(readProperty, instance, name);
      if (isReadable && only?.includes(name) !== false) note(`${name} =`, shown(value));
    };
    const child = (change: string) => (each: Instance) => note(change, `${each.Name} (${each.ClassName})`);
    this.subscriptions.push(
      (instance as Folder & ChangedSignal).Changed.Connect((name) =>
        changed(instance.IsA("ValueBase") ? "Value" : name),
      ),
      instance.AttributeChanged.Connect((name) => {
        if (only?.includes(name) !== false) note(`attribute ${name} =`, shown(instance.GetAttribute(name)));
      }),
      instance.ChildAdded.Connect(child("gained")),
      instance.ChildRemoved.Connect(child("lost")),
    );
    if (!instance.IsA("BasePart") || only?.includes("Position") === false) return;
    // Physics moves a part without firing Changed.
    let position = instance.Position;
    const moved = (): void => {
      if (instance.Position !== position) note("is at", shown(instance.Position));
      position = instance.Position;
    };
    this.subscriptions.push(game.GetService("RunService").Heartbeat.Connect(moved));
  }

  lastEntries(): Entry[] {
    return [...this.kinds].mapFiltered(([, { last }]) => last).sort((a, b) => a.atSeconds < b.atSeconds);
  }
}

/** Runs in each DataModel of the test. A remote's calls are counted where they arrive. */
export function recordTrace({ seconds, remotes, paths = [], properties }: Input<"trace_game">, call: Call): Recording {
  const resolver = new Resolver();
  const isServer = game.GetService("RunService").IsServer();
  const roots = remotes?.mapFiltered((path) => (isServer ? resolver.resolve(path) : resolver.find(path)));
  const followed = paths.map((path) => resolver.resolve(path));
  const tracer = new Tracer();
  try {
    for (const root of roots ?? gameChildrenOf(game)) tracer.listenUnder(root);
    if (isServer && roots?.isEmpty() === false && tracer.remotes.isEmpty() && tracer.remoteFunctions === 0)
      fail("invalid_argument", "remotes names no remote, and nothing that holds one.", "Leave it out to trace all.");
    for (const instance of followed) tracer.follow(instance, properties);
    watchFor(seconds, call);
  } finally {
    for (const subscription of tracer.subscriptions) subscription.Disconnect();
  }
  return {
    remotes: [...tracer.remotes].mapFiltered(([, { path, calls, bytes, samples }]) =>
      calls === 0
        ? undefined
        : {
            path,
            to: call.wire.target,
            calls,
            perSecond: rounded(calls / seconds, 1),
            averageBytes: math.round(bytes / calls),
            samples,
          },
    ),
    timeline: [...tracer.timeline, ...tracer.lastEntries()],
    remoteFunctions: tracer.remoteFunctions,
  };
}

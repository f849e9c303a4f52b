import { firstBlocked } from "../navigation/clearance.ts";
import type { Records } from "../space/part.ts";
import { finitePose, finiteVector, type Part, partOf } from "../space/part.ts";
import { queryCalls } from "../space/queries.ts";
import { Space } from "../space/space.ts";
import { terrainCalls } from "../terrain/calls.ts";
import type { Solver } from "./jolt.ts";
import { Simulation } from "./simulation.ts";

/** The numbers that one moved part takes: its id and its CFrame. */
const MOVE_SIZE = 13;

/** The host's side of one DataModel's Workspace. It has a simulation only once something has to move. */
export class World {
  readonly space = new Space();
  readonly calls: WorldCalls;
  solver?: Solver;
  private started?: Simulation;

  constructor(
    private readonly records: Records & Pick<HostCalls, "post">,
    window: object,
  ) {
    this.calls = {
      ...queryCalls(this.space, records),
      ...terrainCalls(this.space.ground, records, window),
      update: (changes) => this.update(changes),
      firstBlocked: (agent, points, start) => firstBlocked(this.space, agent, points, start),
      constrain: (id, row) => this.simulation.constrain(id, row),
      push: (part, impulse, angularImpulse, at) =>
        this.simulation.push(part, finiteVector(impulse), finiteVector(angularImpulse), at && finiteVector(at)),
      step: (walkers, clients) => {
        const report = this.simulation.step(walkers);
        if (report.poses.length > 0) for (const client of clients) records.post(client, "poses", report.poses);
        return report;
      },
    };
  }

  private get simulation(): Simulation {
    this.started ??= new Simulation(this.solver as Solver, this.space, this.records);
    return this.started;
  }

  private update({ parts, moved, removed, settings }: WorldChanges): boolean {
    let hasLoosePart = false;
    const { space } = this;
    const change = (id: number, action: (part: Part) => void): void => {
      const part = space.parts.get(id);
      if (!part) return;
      this.started?.noteChange(part, part.box);
      action(part);
    };
    if (settings) space.settings = settings;
    for (const id of removed) change(id, (part) => space.remove(part));
    for (const row of parts) {
      const oldBox = space.parts.get(row[0])?.box;
      const part = space.put(partOf(row, this.records));
      this.started?.noteChange(part, oldBox);
      hasLoosePart ||=
        !part.isAnchored && !part.isRemote && part.assemblyRoot === part.id && part.className !== "Terrain";
    }
    for (let at = 0; at < moved.length; at += MOVE_SIZE)
      change(moved[at], (part) => space.move(part, finitePose(moved, at + 1)));
    return hasLoosePart;
  }
}

import { PICTURED_SERVICES } from "../../contract/devices.ts";
import type { SceneRequest } from "../../contract/engine.ts";
import { Failure } from "../../contract/errors.ts";
import type { Scene } from "../../render/scene/item.ts";
import type { DataModel } from "./data-model.ts";
import type { HeadlessWindow } from "./window.ts";

/** Gives the hub, and `--screenshot`, what they draw and check. */
export class Scenes {
  /** For each test that is to leave its last frame, the DataModel that the caller's code runs in. */
  private readonly expected: string[] = [];
  private last?: Promise<Scene | undefined>;

  constructor(private readonly window: HeadlessWindow) {}

  private named(source: string): DataModel | undefined {
    return this.window.dataModels.values().find(({ name }) => name === source);
  }

  /** Call this as a playtest ends, while its players are still there. */
  noteTestEnd(): void {
    if (this.expected.length === 0) return;
    const { playtest } = this.window;
    const wanted = this.named(this.expected[0]);
    const shown = wanted?.role === "client" ? wanted : ([...(playtest?.clients ?? [])][0] ?? playtest?.server);
    this.last = shown && this.window.scene(shown, PICTURED_SERVICES).catch(() => undefined);
  }

  async serve(request: SceneRequest): Promise<object> {
    if (request.action === "keepLastFrame") {
      this.expected.push(request.source);
      return {};
    }
    const dataModel = request.action === "scene" && this.named(request.source);
    const scene = await (request.action === "scene"
      ? dataModel && this.window.scene(dataModel, request.services)
      : this.takeLast());
    if (!scene) throw new Failure("failed", "The playtest ended before it could be looked at.", "Start it again.");
    return scene;
  }

  private takeLast(): Promise<Scene | undefined> | undefined {
    const { last } = this;
    this.expected.shift();
    this.last = undefined;
    return last;
  }
}

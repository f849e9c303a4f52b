import pLimit from "p-limit";
import { createModelFile, writeBinary } from "../../rbxm/index.ts";
import { changesBetween } from "../files/place-changes.ts";
import { BuiltProject } from "../files/project.ts";
import type { Extension, HeadlessWindow } from "./window.ts";

export const FOLLOWING: Extension = { name: "following", source: 'require("following")' };

/** Keeps a window in step with a project's files. What Rojo does not own stays as it is. */
export class Follower {
  private readonly inTurn = pLimit(1);

  constructor(private project: BuiltProject) {}

  follow({ edit }: HeadlessWindow): Promise<void> {
    return this.inTurn(async () => {
      if (!this.project.isStale) return;
      const next = await BuiltProject.from(this.project.file);
      const { changes, fresh } = changesBetween(this.project.place.services, next.place.services);
      if (changes.length > 0) await edit.ask("follow", changes, writeBinary(createModelFile(fresh)));
      this.project = next;
    });
  }
}

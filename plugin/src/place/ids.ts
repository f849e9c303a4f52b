import { pace } from "../pace";
import { fail } from "../portable/failure";
import { PathPrinter } from "../portable/path-printer";
import { loadId } from "../settings";

/** An id from another window, target or load of the plugin must not name something here by chance. */
const PREFIX = `@${loadId.sub(1, 5)}-`;

// Strong on purpose: a weak table lets go of an Instance that is still in the place.
const ids = new Map<Instance, string>();
const instances = new Map<string, Instance>();
let made = 0;

export function idOf(instance: Instance): string {
  let id = ids.get(instance);
  if (id === undefined) {
    id = PREFIX + "%x".format(++made);
    ids.set(instance, id);
    instances.set(id, instance);
  }
  return id;
}

export function forgetIds(isGone: (instance: Instance) => boolean): void {
  for (const [instance, id] of table.clone(ids)) {
    if (!isGone(instance)) continue;
    ids.delete(instance);
    instances.delete(id);
  }
}

export function instanceWithId(id: string): Instance {
  const instance = instances.get(id);
  if (!instance) {
    const hint = "An id holds in one window and target until the plugin reloads. Look the instance up again.";
    return fail("not_found", `The id ${id} is not known here.`, hint);
  }
  if (instance === game || instance.IsDescendantOf(game)) return instance;
  return fail(
    "not_found",
    `${id} (${instance.Name}) is no longer in the place.`,
    "It was deleted; undo may bring it back.",
  );
}

export interface Placed {
  path: string;
  id: string;
  className: string;
}

/** Names instances in a result. Make a new one after the place changes. */
export class Namer {
  private readonly printer = new PathPrinter(pace);

  /** An instance outside the place has no path, and goes by its id. */
  path(instance: Instance): string {
    return this.printer.pathOf(instance) ?? idOf(instance);
  }

  placed(instance: Instance): Placed {
    return { path: this.path(instance), id: idOf(instance), className: instance.ClassName };
  }
}

export function pathOf(instance: Instance): string {
  return new Namer().path(instance);
}

/** From `game` down, as Rojo's sourcemap lists them. */
export function namesOf(instance: Instance): string[] {
  const names: string[] = [];
  for (let each: Instance | undefined = instance; each && each !== game; each = each.Parent) names.unshift(each.Name);
  return names;
}

import type { Call, Input, Output } from "../../call";
import type { Changes } from "../../history/changes";
import { structuredWrite } from "../../history/recording";
import { pace } from "../../pace";
import { giveSource } from "../../place/blueprint";
import { instanceWithId, pathOf } from "../../place/ids";
import { asScript, compile, revisionOf, sourceOf } from "../../place/source";
import { checkName } from "../../place/values";
import { fail } from "../../portable/failure";
import { contains } from "../../portable/text";
import { plainSourceOf } from "./tree";

type Change = Input<"push_scripts">["changes"][number];

function serviceNamed(name: string, file: string): Instance {
  const [isService, service] = pcall(() => game.GetService(name as keyof Services));
  if (isService && service !== undefined) return service;
  return fail(
    "invalid_argument",
    `${file} is not inside a service's folder.`,
    "Move it under one, such as ServerScriptService.",
  );
}

/** The instance that is to hold a script. What is missing on the way becomes a Folder. */
function parentFor(destination: NonNullable<Change["destination"]>, file: string, changes: Changes): Instance {
  const { ancestor, names } = destination;
  let parent = ancestor === undefined ? game : instanceWithId(ancestor);
  for (const index of $range(0, names.size() - 2)) {
    const name = checkName(names[index]);
    const existing = parent.GetChildren().filter((child) => child.Name === name);
    if (existing.size() > 1)
      fail(
        "ambiguous",
        `${file} could go into any of ${existing.size()} instances named ${name}.`,
        "Rename the right one in the place.",
      );
    if (existing.size() === 1) parent = existing[0];
    else if (parent === game) parent = serviceNamed(name, file);
    else {
      const folder = new Instance("Folder");
      folder.Name = name;
      changes.setParent(folder, parent);
      parent = folder;
    }
  }
  if (parent === game)
    fail(
      "invalid_argument",
      `${file} is not inside a service's folder.`,
      "Move it under one, such as ServerScriptService.",
    );
  return parent;
}

function apply({ file, script: known, destination, source }: Change, changes: Changes): void {
  const container = known && asScript(instanceWithId(known.id));
  if (container && revisionOf(plainSourceOf(container)) !== known.revision) {
    fail("conflict", `${pathOf(container)} changed during the push.`, "Nothing was changed. Push again.");
  }
  if (destination) {
    const name = checkName(destination.names[destination.names.size() - 1]);
    const parent = parentFor(destination, file, changes);
    const placed = container ?? new Instance(destination.className);
    if (container) changes.set({ instance: container, kind: "property", name: "Name" }, name);
    else placed.Name = name;
    const finish = container ? undefined : giveSource(placed, source as string);
    changes.setParent(placed, parent);
    finish?.(changes);
  } else if (container && source !== undefined) {
    const before = sourceOf(container);
    changes.setSource(container, before, contains(before, "\r\n") ? source.gsub("\n", "\r\n")[0] : source);
  } else if (container) changes.setParent(container, undefined);
}

export function pushScripts(input: Input<"push_scripts">, call: Call): Output<"push_scripts"> {
  for (const { file, source } of input.changes) {
    if (source !== undefined) compile(source, file);
    pace();
  }
  return structuredWrite(call, (changes) => {
    for (const change of input.changes) {
      apply(change, changes);
      pace();
    }
  });
}

import type { Call, Input, Output } from "../../call";
import { pathOf } from "../../place/ids";
import { resolve } from "../../place/resolver";
import { peerNamed, peers } from "../../playtest/peers";
import { fail } from "../../portable/failure";
import { childrenOf } from "../../portable/sibling-order";
import { isEdit } from "../../settings";

type Address = Input<"paths_at">["addresses"][number];

/** Runs a command in the DataModel that `source` names, which may be this one. */
export function inSource<Result>(call: Call, tool: string, input: { source?: string }, here: () => Result): Result {
  const { source = "edit" } = input;
  return isEdit && source !== "edit" ? peerNamed(source).ask<Result>(call, tool, input) : here();
}

/** What Studio's viewport shows. */
export function shownSource(): string {
  return peers.has("client-1") ? "client-1" : peers.has("server") ? "server" : "edit";
}

function addressOf(instance: Instance): Address {
  const parent = instance.Parent;
  if (!parent) return fail("invalid_argument", "That is the whole place.", "Leave out path, or name something in it.");
  if (parent === game) return [{ name: instance.ClassName, rank: 0 }];
  const namesakes = parent.GetChildren().filter((child) => child.Name === instance.Name);
  return [...addressOf(parent), { name: instance.Name, rank: namesakes.indexOf(instance) }];
}

function childAt(parent: Instance, { name, rank }: Address[number]): Instance | undefined {
  return childrenOf(parent).filter((child) => (parent === game ? child.ClassName : child.Name) === name)[rank];
}

function follow(from: Instance, address: Address): Instance | undefined {
  let reached: Instance | undefined = from;
  for (const step of address) reached = reached && childAt(reached, step);
  return reached;
}

/** A GUI is designed in StarterGui, and a player is shown its copy in PlayerGui. */
function shownCopy(instance: Instance): Instance {
  const playerGui = isEdit ? undefined : game.GetService("Players").LocalPlayer?.FindFirstChildOfClass("PlayerGui");
  if (!playerGui) return instance;
  const address = addressOf(instance);
  return (address.shift()?.name === "StarterGui" && follow(playerGui, address)) || instance;
}

export function locateView(input: Input<"locate_view">, call: Call): Output<"locate_view"> {
  const source = input.source ?? (input.target === undefined ? shownSource() : call.wire.target);
  const { path } = input;
  if (path === undefined) return { source, isGui: false };
  const forwarded = { path, source };
  return inSource(call, "locate_view", forwarded, () => {
    const instance = shownCopy(resolve(path));
    const isGui =
      instance.IsA("ScreenGui") ||
      instance.IsA("BasePlayerGui") ||
      instance.FindFirstAncestorWhichIsA("ScreenGui") !== undefined;
    return { source, subject: addressOf(instance), isGui };
  });
}

export function pathsAt(input: Input<"paths_at">, call: Call): Output<"paths_at"> {
  return inSource(call, "paths_at", input, () => ({
    paths: input.addresses.map((address) => {
      const instance = follow(game, address);
      return instance ? pathOf(instance) : `game.${address.map(({ name }) => name).join(".")} (gone)`;
    }),
  }));
}

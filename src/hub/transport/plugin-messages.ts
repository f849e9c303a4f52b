import { Type } from "@sinclair/typebox";
import { Check } from "@sinclair/typebox/value";
import { Failure } from "../../contract/errors.ts";
import type { Hello, PlaceState } from "../../contract/wire.ts";

const place = { placeId: Type.String(), placeName: Type.String() };
const State = Type.Object({
  ...place,
  formerPlaces: Type.Array(Type.Object(place)),
  hasScriptSync: Type.Optional(Type.Boolean()),
  mode: Type.String({ pattern: "^(edit|play|run)$" }),
  targets: Type.Array(Type.String()),
});
const Greeting = Type.Object({
  window: Type.String(),
  load: Type.String(),
  attempt: Type.Number(),
  version: Type.String(),
  state: State,
  held: Type.Array(Type.String()),
  features: Type.Optional(Type.Array(Type.String())),
});

// Routing reads these for every window, so one that is misshapen would fail the calls to all of them.

export function checkedHello(hello: Hello): Hello {
  if (Check(Greeting, hello as unknown)) return hello;
  throw new Failure("invalid_argument", "The hello lacks window, state or held.", "Reinstall the plugin.");
}

export function checkedState(state: PlaceState): PlaceState {
  if (Check(State, state as unknown)) return state;
  throw new Failure("invalid_argument", "The place's state is misshapen.", "Reinstall the plugin.");
}

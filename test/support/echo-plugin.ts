// Stands in for the plugin, and answers each run_code with its own code. Run it with the hub's environment.

import { pluginKey } from "../../src/config/secrets.ts";
import { readSettings } from "../../src/config/settings.ts";
import { PROTOCOL, VERSION } from "../../src/contract/version.ts";
import type { ToHub, ToPlugin } from "../../src/contract/wire.ts";

const { home, port } = readSettings();
const socket = new WebSocket(`ws://127.0.0.1:${port}/plugin/socket`, {
  headers: { authorization: `Bearer ${pluginKey(home)}` },
});
const send = (message: ToHub): void => socket.send(JSON.stringify(message));

socket.onopen = () => {
  send({
    hello: {
      window: "echo",
      load: crypto.randomUUID(),
      attempt: 1,
      protocol: PROTOCOL,
      version: VERSION,
      state: { placeId: "1", placeName: "Echo", formerPlaces: [], mode: "edit", targets: ["edit"] },
      held: [],
    },
  });
  console.log("connected");
};
socket.onmessage = ({ data }) => {
  const { id, params, ping, refused }: ToPlugin = JSON.parse(data);
  if (refused) throw new Error(refused);
  if (ping) send({ pong: true });
  if (id) send({ id, result: { output: [], returned: [(params as { code: string }).code] } });
};
socket.onclose = () => process.exit();

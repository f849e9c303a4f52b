// Each target prepares itself, then takes one random case at a time and throws if the parser mishandles it.
import { Value } from "@sinclair/typebox/value";
import { pluginKey } from "../../src/config/secrets.ts";
import { Failure } from "../../src/contract/errors.ts";
import { PROTOCOL, VERSION } from "../../src/contract/version.ts";
import { readChunks } from "../../src/rbxm/binary/chunks.ts";
import {
  createFile,
  createInstance,
  decodeAttributes,
  encodeAttributes,
  readRobloxFile,
  writeBinary,
  writeXml,
} from "../../src/rbxm/index.ts";
import { chunk } from "../rbxm/samples.ts";
import { startHub } from "../support/hub.ts";
import { savedDefaults } from "../support/large-place.ts";
import { openStudio } from "../support/studio.ts";
import { mutate } from "./mutate.ts";

const CLASSES =
  "Part Model TextLabel ParticleEmitter Handles ArcHandles RayValue ImageLabel IntValue UnionOperation Script Terrain".split(
    " ",
  );

function smallFile(random) {
  const make = () => {
    const className = CLASSES[random(CLASSES.length)];
    const properties = Object.entries(savedDefaults(className)).filter(() => random(4) === 0);
    return createInstance(className, "Név", Object.fromEntries(properties));
  };
  const [parent, child] = [make(), make()];
  parent.children.push(child, createInstance("ObjectValue", "Link", { Value: { type: "Ref", value: child } }));
  return createFile([parent]);
}

/** The result, or nothing if the input was refused properly. */
function unlessRefused(action) {
  try {
    return action();
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
  }
}

/** A file that is read can be refused by a writer, but what a writer makes must read again. */
function checkFile(bytes) {
  const file = unlessRefused(() => readRobloxFile(bytes));
  for (const write of file ? [writeBinary, writeXml] : []) {
    const written = unlessRefused(() => write(file));
    if (written) readRobloxFile(written);
  }
}

const XML_WORDS = [
  "<",
  ">",
  "/>",
  "</Item>",
  "<Item>",
  "<Properties>",
  "<![CDATA[",
  "]]>",
  "<!--",
  "-->",
  "&#0;",
  "&#xD800;",
  "&amp;",
  '"',
  "\r\n",
  "NAN",
  "1e999",
  "-1",
  "null",
  "__proto__",
  "<X>",
  "<uri>",
  "<?x?>",
];
const PATH_WORDS = [
  ".",
  "[",
  "]",
  '["',
  '"]',
  "['",
  "\\",
  "\\x",
  "[0]",
  "[1]",
  "[99999999999999999999]",
  "@",
  "$",
  "game",
  "game:GetService(",
  "%",
  "é",
  "\0",
];
const JSON_WORDS = [
  "null",
  "[]",
  "{}",
  "1",
  "true",
  '""',
  '"id":',
  '"state":',
  '"error":',
  '"hello":',
  '"bye":true,',
  "+",
  ".",
  '{"$rbx-studio-mcp":"null"}',
];

/** The value with one part replaced, so that it is still JSON. */
function misshapen(value, random) {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || random(5) === 0) return [null, 7, "", true, [], {}, [null], undefined][random(8)];
  const key = keys[random(keys.length)];
  return Object.assign(Value.Clone(value), { [key]: misshapen(value[key], random) });
}

export const TARGETS = {
  binary: async () => ({
    check(random) {
      const bytes = writeBinary(smallFile(random));
      if (random(4) === 0) return checkFile(mutate(bytes, random));
      // Uncompressed, so that the changes reach the parsers behind the decompressor.
      const chunks = [...readChunks(bytes)].filter(({ name }) => !name.startsWith("END"));
      const changed = random(chunks.length);
      const parts = chunks.map(({ name, bytes }, at) => chunk(name, at === changed ? mutate(bytes, random) : bytes));
      checkFile(Buffer.concat([bytes.subarray(0, 32), ...parts, chunk("END\0", "</roblox>")]));
    },
  }),

  xml: async () => ({
    check(random) {
      const text = Buffer.from(writeXml(smallFile(random))).toString();
      checkFile(mutate(random(2) ? text : text.replaceAll("\t", "  "), random, XML_WORDS));
    },
  }),

  attributes: async () => {
    const all = CLASSES.flatMap((name) => Object.entries(savedDefaults(name)));
    const values = all.filter(([, { type }]) =>
      /^(String|Bool|Int32|Float\d+|UDim2?|Color3|Vector[23]|CFrame|\w+Sequence|NumberRange|Rect|Font)$/.test(type),
    );
    values.push(["Kind", { type: "EnumItem", value: { enumName: "Material", value: 256 } }]);
    return {
      check(random) {
        const blob = encodeAttributes(new Map(Array.from({ length: 4 }, () => values[random(values.length)])));
        const attributes = unlessRefused(() => decodeAttributes(mutate(blob, random)));
        if (attributes) decodeAttributes(encodeAttributes(attributes));
      },
    };
  },

  async paths() {
    const hub = await startHub();
    const studio = await openStudio(hub);
    await studio.person(
      `for _, name in { "Part", "Part", "a.b", "1", 'q"\\\\', "\\255" } do Instance.new("Part", workspace).Name = name end`,
    );
    const seeds = (await hub.call("find_instances", { root: "Workspace" })).instances.flatMap(({ path, id }) => [
      path,
      id,
    ]);
    return {
      async check(random) {
        const path = mutate(seeds[random(seeds.length)], random, PATH_WORDS).toString();
        const { error, instances } = await (
          await hub.request("get_properties", { paths: [path], properties: [] })
        ).json();
        if (error && !["invalid_argument", "not_found", "ambiguous"].includes(error.code))
          throw new Error(`${path}: ${error.message}`);
        if (error) return;
        const again = await hub.call("get_properties", { paths: [instances[0].path], properties: [] });
        if (again.instances[0].id !== instances[0].id) throw new Error(`${instances[0].path} leads elsewhere`);
      },
      close: () => studio.kill().then(hub.close),
    };
  },

  async wire() {
    const hub = await startHub();
    const state = {
      placeId: "1",
      placeName: "Fuzz",
      formerPlaces: [{ placeId: "0", placeName: "" }],
      mode: "edit",
      targets: ["edit"],
    };
    const headers = { authorization: `Bearer ${pluginKey(hub.home)}` };
    let attempt = 0;
    return {
      async check(random) {
        const hello = {
          window: "fuzz",
          load: "load",
          attempt: ++attempt,
          protocol: PROTOCOL,
          version: VERSION,
          state,
          held: ["x"],
        };
        const messages = [
          { hello },
          { state },
          { id: "x", result: {}, error: { code: "failed", message: "m", hint: "h" } },
        ];
        const changed = random(messages.length);
        const socket = new WebSocket(`ws://127.0.0.1:${hub.port}/plugin/socket`, { headers });
        const closed = new Promise((resolve) => socket.addEventListener("close", resolve));
        await new Promise((resolve) => socket.addEventListener("open", resolve));
        for (const [at, message] of messages.entries()) {
          const spoilt = () =>
            random(2)
              ? mutate(JSON.stringify(message), random, JSON_WORDS).toString()
              : (JSON.stringify(misshapen(message, random)) ?? "");
          socket.send(at === changed ? spoilt() : JSON.stringify(message));
        }
        const { instances } = await hub.call("get_connected_instances");
        if (
          !instances.every(
            ({ placeId, placeName, targets }) =>
              typeof placeId === "string" && typeof placeName === "string" && Array.isArray(targets),
          )
        ) {
          throw new Error(`The hub lists ${JSON.stringify(instances)}`);
        }
        const { error } = await hub.fail("get_studio_mode", {}, { headers: { "x-rbx-place-id": "404" } });
        if (error.code !== "no_window") throw new Error(error.message);
        socket.send('{"bye":true}');
        socket.close();
        await closed;
        // The log is absent for a moment while it rolls over.
        const log = await Bun.file(`${hub.home}/hub.log`)
          .slice(-2000)
          .text()
          .catch(() => "");
        if (/internal|uncaught|unhandled|TypeError/.test(log)) throw new Error("The hub logged a fault");
      },
      close: hub.close,
    };
  },
};

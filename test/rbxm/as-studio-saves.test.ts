import { afterAll, describe, expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { diffLines } from "diff";
import { allInstances, readRobloxFile, stringBytes } from "../../src/rbxm/index.ts";
import { classNames, defaultValue, findClass, findProperty } from "../../src/reflection/api.ts";
import { hasShared, shared, startHub } from "../support/hub.ts";
import { largePlace } from "../support/large-place.ts";
import { hasOracle, oracleDom } from "../support/oracle.ts";
import { itemOf, xmlOf } from "./samples.ts";

const hub = await startHub({ start: false });
afterAll(() => hub.close());

let runs = 0;
/** The bytes that `--run --save` makes of a place. With no input, of the example place. */
async function edited(input, source, extension = "rbxl") {
  const stem = join(hub.project, `run${++runs}`);
  writeFileSync(`${stem}.luau`, source);
  if (input) writeFileSync(`${stem}.in`, input);
  const result = await hub.cli([
    "headless",
    ...(input ? [`${stem}.in`] : []),
    "--run",
    `${stem}.luau`,
    "--save",
    `${stem}.${extension}`,
  ]);
  expect(result).toMatchObject({ code: 0 });
  return readFileSync(`${stem}.${extension}`);
}
const instancesOf = (bytes) => allInstances(readRobloxFile(bytes).roots);
const named = (bytes, name) => instancesOf(bytes).find((each) => each.name === name).properties;
const placeWith = (items) =>
  xmlOf(
    `<Item class="Workspace" referent="W"><Properties><string name="Name">Workspace</string></Properties>${items}</Item>`,
  );

describe.each(["rbxl", "rbxlx"])("saved as %s", (form) => {
  test("a new StyleRule has an empty list of properties, not an empty blob", async () => {
    const old = itemOf("StyleRule", '<BinaryString name="PropertiesSerialize">AAAAAA==</BinaryString>');
    const saved = await edited(placeWith(old), `Instance.new("StyleRule", workspace).Name = "Fresh"`, form);
    expect([...stringBytes(named(saved, "Fresh").PropertiesSerialize.value)]).toEqual([0, 0, 0, 0]);
  });

  test("a new or pivoted Model keeps its pivot, and an old one is still migrated", async () => {
    const old = ["Old", "Moved"].map((name) => itemOf("Model", `<string name="Name">${name}</string>`, name)).join("");
    const saved = await edited(
      placeWith(old),
      `Instance.new("Tool", workspace) Instance.new("Model", workspace) workspace.Moved.WorldPivot = CFrame.new(4, 5, 6)`,
      form,
    );
    const needs = ["Model", "Tool", "Moved", "Old"].map(
      (name) => named(saved, name).NeedsPivotMigration?.value ?? true,
    );
    expect(needs).toEqual([false, false, false, true]);
  });

  test("an added Lighting has a current Technology", async () => {
    const saved = await edited(placeWith(""), "game.Lighting.Brightness = 3", form);
    expect(named(saved, "Lighting")).toMatchObject({ Technology: { value: 3 }, Brightness: { value: 3 } });
  });

  test("a service that something points at is in the file", async () => {
    const saved = await edited(
      placeWith(""),
      `Instance.new("ObjectValue", workspace).Value = game:GetService("Teams")`,
      form,
    );
    expect(named(saved, "Value").Value.value?.className).toBe("Teams");
  });

  test("the example place has Studio's marks, under Studio's names", async () => {
    const saved = await edited(undefined, "", form);
    expect(named(saved, "Workspace")).toMatchObject({
      ExplicitAutoJoints: { value: true },
      NeedsPivotMigration: { value: false },
    });
    const misnamed = instancesOf(saved).flatMap(({ className, properties }) =>
      Object.keys(properties).filter((name) => findProperty(className, name)?.serialized?.name !== name),
    );
    expect(misnamed).toEqual([]);
  });
});

describe.skipIf(!hasShared)("beside Studio's own new instances", () => {
  const rounded = ({ value }) =>
    typeof value === "string" || value instanceof Uint8Array
      ? stringBytes(value).toHex()
      : JSON.stringify(value, (_, part) =>
          ["number", "bigint"].includes(typeof part) ? Number(part).toPrecision(4) : part,
        );
  /** Defaults that Roblox has changed since the sample's release, 415, and the camera, which a person had moved. */
  const CHANGED_SINCE =
    /\.(CFrame|PhysicalConfigData|RenderFidelity|CameraFieldOfView|MotorMax\w*Acceleration|AlignType|PlaceholderColor3|Technology|Brightness)$/;

  test.each(["rbxl", "rbxlx"])("every creatable class and every service means the same, as %s", async (form) => {
    const sample = readFileSync(shared("roblox-files/places/all-instances-415/binary.rbxl"));
    const studios = new Map(instancesOf(sample).map((instance) => [instance.className, instance.properties]));
    const creatable = classNames().filter((name) => !findClass(name).notCreatable && !findClass(name).service);
    const services = classNames().filter((name) => findClass(name).service && studios.has(name));
    const list = (names) => `{ "${names.join('", "')}" }`;
    // In the sample itself, where the binary form must fill in every column that Studio's instances have.
    const made = await edited(
      sample,
      `for _, name in ${list(creatable)} do Instance.new(name, game.ServerStorage).Name = "Fresh" end`,
      form,
    );
    const added = await edited(
      placeWith(""),
      `for _, name in ${list(services)} do game:GetService(name):SetAttribute("Fresh", true) end`,
      form,
    );
    const fresh = [
      ...instancesOf(made).filter(({ name }) => name === "Fresh"),
      ...instancesOf(added).filter(({ className }) => className !== "Workspace"),
    ];
    expect(fresh.length).toBeGreaterThan(creatable.length + 20);
    const departures = fresh.flatMap(({ className, properties }) =>
      Object.entries(studios.get(className) ?? {}).flatMap(([name, theirs]) => {
        const ours = properties[name] ?? defaultValue(className, name);
        const isCompared =
          ours && findProperty(className, name) && theirs.type !== "Ref" && name !== "AttributesSerialize";
        const label = `${className}.${name}`;
        return isCompared && rounded(ours) !== rounded(theirs) && !CHANGED_SINCE.test(label)
          ? [`${label}: ${rounded(ours)}, not ${rounded(theirs)}`]
          : [];
      }),
    );
    expect(departures).toEqual([]);
  });
});

describe.skipIf(!hasOracle)("a diff of an XML file shows the edits alone", () => {
  const rojos = () => oracleDom(largePlace(300)).toXml().toString();

  test.each([
    ["as Rojo wrote it", (text) => text],
    ["as git checks it out on Windows", (text) => `${text}\n`.replaceAll("\n", "\r\n")],
  ])("%s", async (_, saveAs) => {
    const before = saveAs(rojos());
    expect((await edited(before, "", "rbxlx")).toString()).toBe(before);
    const source = `local part = workspace:FindFirstChildWhichIsA("Part", true) part.Transparency, part.Name, part.Reflectance = 0.5, "Edited", 0.25`;
    const changed = diffLines(before, (await edited(before, source, "rbxlx")).toString()).filter(({ added }) => added);
    expect(changed.flatMap(({ value }) => value.trim().split(/\s*\n\s*/))).toEqual([
      '<string name="Name">Edited</string>',
      '<float name="Reflectance">0.25</float>',
      '<float name="Transparency">0.5</float>',
    ]);
  });
});

import { afterEach, beforeEach, describe, expect, test } from "bun:test";
import { createHmac } from "node:crypto";
import { appendFileSync, readFileSync, rmSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPolicy, policyPath, signPolicy } from "../../src/features/uploads/policy.ts";
import { describePolicy, policyStatus } from "../../src/features/uploads/policy-status.ts";
import { hasShared, shared } from "../support/hub.ts";
import { png } from "../support/open-cloud.ts";
import { confirmation, type Rig, rbxmx, startRig, wav } from "./rig.ts";

let rig: Rig;
beforeEach(async () => {
  rig = await startRig();
});
afterEach(() => rig.close());

/** "allowed", or why not. */
const verdict = (filePath, more = {}) =>
  rig.call("plan_upload", { filePath, assetType: "Image", ...more }).then(
    () => "allowed",
    ({ message }) => message,
  );

test("the signature is an HMAC-SHA256 of the exact bytes, under an owner-only key", async () => {
  const key = join(rig.home, "upload-policy.key");
  const expected = createHmac("sha256", readFileSync(key))
    .update(readFileSync(policyPath(rig.home)))
    .digest("hex");
  expect(readFileSync(join(rig.home, "upload-policy.sig"), "utf8")).toBe(`${expected}\n`);
  if (process.platform !== "win32") expect(statSync(key).mode & 0o777).toBe(0o600);
  expect((await policyStatus(rig.home)).ok).toBe(true);
});

test("fields that are left out have their defaults", async () => {
  await rig.policy({ allowed_roots: undefined, creators: undefined, default_creator: undefined });
  expect(loadPolicy(rig.home)).toEqual({
    enabled: true,
    allowed_roots: [],
    deny_globs: [],
    allowed_asset_types: ["Animation", "Audio", "Decal", "Image", "Mesh", "Model"],
    max_bytes: null,
    creators: {},
    default_creator: null,
    allow_unlisted_creators: false,
    rate_limit_per_minute: 10,
    max_batch_files: 25,
    places: {},
  });
});

test.each([
  ["no upload policy", () => rmSync(policyPath(rig.home))],
  ["is disabled", () => rig.policy({ enabled: undefined })],
  ["is not signed", () => rmSync(join(rig.home, "upload-policy.sig"))],
  ["is not signed", () => rmSync(join(rig.home, "upload-policy.key"))],
  ["changed after", () => appendFileSync(policyPath(rig.home), "\n")],
  ["changed after", () => writeFileSync(join(rig.home, "upload-policy.sig"), "")],
  ["not JSON saved as UTF-8", () => writeFileSync(policyPath(rig.home), "\uFEFF{}", "utf16le")],
  ["top level", () => writeFileSync(policyPath(rig.home), "[]")],
  ["Nearest: deny_globs", () => rig.policy({ deny_glob: [] })],
  ["enabled: Expected boolean", () => rig.policy({ enabled: "false" })],
  ["rate_limit_per_minute", () => rig.policy({ rate_limit_per_minute: 0 })],
  ["rate_limit_per_minute", () => rig.policy({ rate_limit_per_minute: 601 })],
  ["max_batch_files", () => rig.policy({ max_batch_files: 201 })],
  ["Expected one of Animation", () => rig.policy({ allowed_asset_types: ["Sound"] })],
  ["creators/me", () => rig.policy({ creators: { me: { userId: 1, groupId: 2 } } })],
  ["not in creators", () => rig.policy({ default_creator: "constructor" })],
  ["must be absolute", () => rig.policy({ allowed_roots: ["assets"] })],
  ["a space at one end", () => rig.policy({ deny_globs: ["secret/** "] })],
])("every kind of upload is refused, with the next step: %s", async (reason, spoil) => {
  await spoil();
  const [image] = rig.images(1);
  for (const [tool, input] of [
    ["plan_upload", image],
    ["plan_upload_batch", { items: [image] }],
    ["update_asset", { assetId: 1, filePath: image.filePath }],
  ]) {
    const { error } = await rig.fail(tool, input);
    expect(error).toEqual({
      code: "policy_refused",
      message: expect.stringContaining(reason),
      hint: expect.stringContaining("policy sign"),
    });
    expect(await policyStatus(rig.home)).toEqual({ ok: false, detail: error.message, fix: error.hint });
  }
});

test("a policy saved with a BOM and CRLF means the same", async () => {
  const clean = loadPolicy(rig.home);
  writeFileSync(policyPath(rig.home), `\uFEFF${JSON.stringify(clean, null, 2).replaceAll("\n", "\r\n")}`);
  await signPolicy(rig.home, readFileSync(policyPath(rig.home)));
  expect(loadPolicy(rig.home)).toEqual(clean);
});

describe("paths", () => {
  test("cannot leave a root by .., an absolute path, a link or a longer name", async () => {
    const outside = rig.write("../outside.png", png());
    symlinkSync(outside, join(rig.project, "link.png"));
    symlinkSync(rig.root, join(rig.project, "up"));
    for (const path of [
      "../outside.png",
      outside,
      "link.png",
      "up/outside.png",
      rig.write("../project-2/a.png", png()),
    ]) {
      expect(await verdict(path)).toContain("outside the upload policy's allowed_roots");
    }
  });

  test("are not opened up by a root that has become a link, and the description says so", async () => {
    symlinkSync(rig.root, join(rig.project, "art"));
    await rig.policy({ allowed_roots: [join(rig.project, "art")] });
    expect(await verdict(rig.write("art/outside.png", png()))).toContain("allowed_roots");
    expect(describePolicy(loadPolicy(rig.home))).toContain("goes through a link");
  });

  test.each([
    ["art", "art/deep/a.png", true],
    ["art/", "art/a.png", true],
    ["ART/**", "art/.hidden/a.png", true],
    ["art\\**", "art/a.png", true],
    ["art/*.png", "art/a.PNG", true],
    ["art/*", "art/deep/a.png", false],
    ["{art,ui}/**", "ui/a.png", true],
    ["Game (old)/**", "Game (old)/a.png", true],
    ["Game (old)/**", "Game old/a.png", false],
    ["[wip] c++", "[wip] c++/a.png", true],
    ["caf\u00e9", "cafe\u0301/a.png", true],
  ])("the root %p and %p: %p", async (root, file, isAllowed) => {
    await rig.policy({ allowed_roots: [`${rig.project}/${root}`] });
    expect(await verdict(rig.write(file, png()))).toMatch(isAllowed ? /^allowed$/ : /is outside/);
  });

  test.each([
    ["*.png", "deep/A.PNG"],
    ["**/private/**", "a/Private/.b/c.png"],
    ["private", "private/a.png"],
    ["./private/", "private/a.png"],
    ["private\\*", "private/a.png"],
    ["NDA (client)", "NDA (client)/a.png"],
    ["[wip] c++", "[wip] c++/a.png"],
    ["caf\u00e9/**", "cafe\u0301/a.png"],
    ["PROJECT_FOLDER/private", "private/a.png"],
  ])("the deny glob %p stops %p, under any name", async (glob, file) => {
    await rig.policy({ deny_globs: [glob.replace("PROJECT_FOLDER", rig.project)] });
    symlinkSync(rig.write(file, png()), join(rig.project, "innocent.jpg"));
    expect(await verdict(file)).toContain("deny_globs");
    expect(await verdict("innocent.jpg")).toContain("deny_globs");
    expect(await verdict(rig.write("public.jpg", png()))).toBe("allowed");
  });

  test("of .env files and the config folder are always denied", async () => {
    await rig.policy({ allowed_roots: ["**"] });
    expect(await verdict(rig.write("a.png", png()))).toBe("allowed");
    for (const name of [".env", "deep/.ENV.local", "prod.env"])
      expect(await verdict(rig.write(name, png()))).toContain(".env file");
    expect(await verdict(rig.write("../home/a.png", png()))).toContain("config folder");
  });

  test.skipIf(process.platform === "win32")("with a line break are refused", async () => {
    expect(await verdict(rig.write("a\nb/c.png", png()))).toContain("control character");
  });
});

test("a creator is an alias, a listed id or the default, unless unlisted ones are allowed", async () => {
  const [image] = rig.images(1);
  const chosen = async (named) => (await rig.call("plan_upload", { ...image, ...named })).creator;
  expect([await chosen({}), await chosen({ creator: "team" }), await chosen({ groupId: 456 })]).toEqual([
    "user 123",
    "group 456",
    "group 456",
  ]);
  expect(await verdict(image.filePath, { userId: 456 })).toContain("does not list user 456");
  expect(await verdict(image.filePath, { creator: "toString" })).toContain("no creator");
  expect(await verdict(image.filePath, { creator: "me", userId: 123 })).toContain("More than one");
  await rig.policy({ allow_unlisted_creators: true, default_creator: undefined, creators: { text: { userId: "7" } } });
  expect([await chosen({ userId: 456 }), await chosen({ creator: "text" })]).toEqual(["user 456", "user 7"]);
  expect(await verdict(image.filePath)).toContain("no default_creator");
});

describe("contents", () => {
  const hex = (digits) => Buffer.concat([Buffer.from(digits.replaceAll(" ", ""), "hex"), Buffer.alloc(64)]);
  const latin = (text) => Buffer.from(text.padEnd(80, "\0"), "latin1");
  const gltf = (uri) => JSON.stringify({ asset: { version: "2.0" }, buffers: [{ uri }] });

  test.each([
    ["Image", "image/jpeg", hex("ffd8 ffe0 0010 4a46494600 0101 00 0001 0001 0000 ffc0 0011 08 0002 0002 03")],
    ["Image", "image/bmp", hex("424d 3a000000 00000000 36000000 28000000 01000000 01000000 0100 1800")],
    ["Decal", "image/tga", hex("00 00 02 0000000000 0000 0000 0100 0100 18 00")],
    ["Decal", "image/tga", hex("00 00 02 0000000000 0000 0000 0002 0002 20 08")],
    ["Audio", "audio/mpeg", hex("fffb9064")],
    ["Audio", "audio/mpeg", hex("494433 0300 00 00000002 0000 fffb9064")],
    ["Audio", "audio/ogg", latin(`OggS${"\0".repeat(24)}\x01vorbis`)],
    ["Audio", "audio/flac", latin("fLaC")],
    ["Audio", "audio/wav", wav(1)],
    ["Model", "model/fbx", latin("Kaydara FBX Binary  \0\x1a\0")],
    ["Model", "model/fbx", "; FBX 7.4.0 project file\r\n"],
    ["Model", "model/gltf-binary", latin("glTF\x02\0\0\0")],
    ["Model", "model/gltf+json", `\uFEFF${gltf("data:application/octet-stream;base64,AA==")}`],
    ["Model", "model/x-rbxm", `\uFEFF<?xml version="1.0"?>\r\n${rbxmx("A")}`],
    ["Animation", "model/x-rbxm", rbxmx("Wave", "KeyframeSequence")],
    ["Mesh", "model/x-file-mesh-data", "version 2.00\n\x0c\0"],
    ["Video", "video/mov", latin("\0\0\0\x14ftypqt  ")],
  ])("as %s go up as %s, whatever the file is called", async (assetType, contentType, content) => {
    await rig.policy({ allowed_asset_types: [assetType] });
    const plan = await rig.call("plan_upload", { filePath: rig.write("file.png", content), assetType });
    await rig.call("upload_asset", confirmation(plan));
    expect(rig.cloud.uploads[0].contentType).toBe(contentType);
  });

  test.each([
    ["Image", "no known format", "a.png", "PASSWORD=1"],
    ["Image", "holds wav", "a.png", wav(1)],
    ["Image", "holds gif", "a.png", latin("GIF89a\x01\0\x01\0")],
    ["Image", "is empty", "a.png", ""],
    ["Image", "8000×1 pixels", "a.png", png(1, 8000)],
    ["Audio", "holds png", "a.mp3", png()],
    ["Mesh", "holds fbx", "a.fbx", "; FBX 7.4.0"],
    ["Model", "invalid JSON", "a.gltf", '{"asset": {"version": "2.0"},}'],
    ["Model", "JSON that is not glTF", "a.gltf", '{"private_key": "x"}'],
    ["Model", 'separate file "a.bin"', "a.gltf", gltf("a.bin")],
    ["Model", "whole place", "a.rbxmx", rbxmx("Workspace", "Workspace")],
    ["Model", "a.rbxmx: ", "a.rbxmx", rbxmx("Cut short").slice(0, -20)],
    ["Animation", "holds no KeyframeSequence", "a.rbxmx", rbxmx("Car")],
  ])("as %s are refused: %s", async (assetType, reason, name, content) => {
    expect(await verdict(rig.write(name, content), { assetType })).toContain(reason);
  });

  test.skipIf(!hasShared)("saved by Studio are taken as models, and never when they are places", async () => {
    await rig.policy({ allowed_roots: ["**"] });
    for (const [file, expected] of [
      ["models/unions/binary.rbxm", /^allowed$/],
      ["models/unions/xml.rbxmx", /^allowed$/],
      ["places/baseplate-566/binary.rbxl", /whole place/],
    ]) {
      expect(await verdict(shared(`roblox-files/${file}`), { assetType: "Model" })).toMatch(expected);
    }
  });

  test("over Roblox's limit are refused, however large max_bytes is", async () => {
    await rig.policy({ max_bytes: 2 ** 40 });
    const path = rig.write("huge.png", png());
    truncateSync(path, 20 * 2 ** 20 + 1);
    expect(await verdict(path)).toContain("over the Image limit");
    truncateSync(path, 20 * 2 ** 20);
    expect(await verdict(path)).toBe("allowed");
  });
});

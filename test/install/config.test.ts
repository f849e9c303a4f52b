import { describe, expect, test } from "bun:test";
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { parse as parseToml } from "smol-toml";
import { ConfigDocument } from "../../src/install/config/document.ts";
import { tempFolder } from "../support/hub.ts";
import { put, read } from "./machine.ts";

const folder = tempFolder();
const ENTRY = { command: 'C:\\Zoë\'s "tools"\\$&.exe', args: ["--stdio"] };
let made = 0;

function open(text, extension = "json", options = {}) {
  const path = put(join(folder, `${made++}.${extension}`), text);
  return { path, document: new ConfigDocument({ client: "Test", path, section: "servers", ...options }) };
}

/** The text after adding an entry, and after taking it out again. */
async function addAndRemove(text, extension, options = {}) {
  const { path, document } = open(text, extension, options);
  const hadSection = document.get(["servers"]) !== undefined;
  document.set(["servers", "Ours"], ENTRY);
  await document.save(folder);
  const added = read(path);
  document.set(hadSection ? ["servers", "Ours"] : ["servers"], undefined);
  await document.save(folder);
  return { added, removed: read(path) };
}

describe("JSON", () => {
  test.each([
    ["two spaces", '{\n  "servers": {\n    "a": { "command": "x" }\n  }\n}\n'],
    ["tabs and CRLF", '{\r\n\t"servers": {\r\n\t\t"a": {"n": 1.50}\r\n\t}\r\n}'],

    ["one line", '{"servers":{"a":{}},"big":12345678901234567890}'],
    ["no section", '{\n    "theme": "dark" // mine\n}\n'],
    ["an empty object", "{}"],
    ["comments", '// top\n{\n  "servers": { // here\n    /* a, */ "a": {} // after, a\n    // "b": {}\n  }\n}\n'],
    ["only a comment inside", '{\n  "servers": {\n    // none yet\n  }\n}\n'],
    ["a comment ending a one-line object", '{"servers": {"a": {} // note\n}}'],
    ["trailing commas", '{\n  "servers": {\n    "a": {}, // a\n  },\n}\n'],
  ])("adding and removing an entry gives back the same bytes: %s", async (_, text) => {
    const { added, removed } = await addAndRemove(text, "json", { trailingCommas: true });
    expect(Bun.JSONC.parse(added.replace("\uFEFF", "")).servers.Ours).toEqual(ENTRY);
    expect(removed).toBe(text);
  });

  test("a new entry follows the file's indent and line ending", async () => {
    const { added } = await addAndRemove('{\r\n\t"servers": {\r\n\t\t"a": 1\r\n\t}\r\n}', "json");
    expect(added).toStartWith('{\r\n\t"servers": {\r\n\t\t"a": 1,\r\n\t\t"Ours": {\r\n\t\t\t"command": ');
    expect(added).not.toMatch(/[^\r]\n/);
  });

  test.each(["", " \r\n", "\uFEFF", '{"servers": null}'])("%j counts as new", async (text) => {
    const { added } = await addAndRemove(text, "json");
    expect(JSON.parse(added.replace("\uFEFF", ""))).toEqual({ servers: { Ours: ENTRY } });
  });

  test("removing any one entry keeps the others and every comment", async () => {
    const gap = fc.constantFrom("", " ", "\n", "\r\n  ", " // c, }\n", " /* c, */ ");
    const property = fc.tuple(gap, gap);
    const check = fc.asyncProperty(fc.array(property, { minLength: 1, maxLength: 4 }), fc.nat(), async (gaps, pick) => {
      const text = `{"servers": {${gaps.map(([before, after], index) => `${before}"s${index}": {}${after}`).join(",")}}}`;
      const gone = `s${pick % gaps.length}`;
      const { path, document } = open(text);
      document.set(["servers", gone], undefined);
      await document.save(folder);
      const { [gone]: _, ...others } = Bun.JSONC.parse(text).servers;
      expect(Bun.JSONC.parse(read(path)).servers).toEqual(others);
      expect(read(path).split("c,").length).toBe(text.split("c,").length);
    });
    await fc.assert(check, { seed: 7, numRuns: 150 });
  });

  test.each([
    ['{\n"servers": {"a": {},\n}}', "a comma before the closing bracket on line 3"],
    ['{"servers": {', "close brace expected on line 1"],
    ["[]", "it does not hold a JSON object"],
    ['{"servers": []}', '"servers" is not a set of named values'],
    ['{"servers": {}, "servers": {"a": {}}}', "written twice"],
    [Buffer.from("\uFEFF{}", "utf16le"), "not saved as UTF-8"],
    [Buffer.from('{"name": "Zoë"}', "latin1"), "not saved as UTF-8"],
  ])("a file that cannot be edited is refused with the cause (%#)", (text, cause) => {
    expect(() => open(text).document.set(["servers", "Ours"], ENTRY)).toThrow(cause);
  });
});

describe("TOML", () => {
  test.each([
    ["blank", ""],
    [
      "other servers",
      "# mine\nmodel = \"o3\" # fast\n\n[servers.a]\ncommand = 'x'\n\n[other]\nwhen = 2020-01-01\nn = nan\n",
    ],
    ["CRLF without a last line ending", '[servers.a]\r\ncommand = "x"'],
    ["a header inside a string", 'note = """\n[servers.Ours]\n"""\n'],
    ["an empty section", "[servers]\n"],
    ["dotted keys", 'servers.a.command = "x"\n'],
    ["an inline section", 'servers = { a = { command = "x" } } # all\n'],
    ["a closing comment", "[[list]]\nx = 1\n# [servers.old]\n"],
  ])("adding and removing an entry gives back the same bytes: %s", async (_, text) => {
    const { added, removed } = await addAndRemove(text, "toml");
    expect({ ...parseToml(added).servers.Ours }).toEqual(ENTRY);
    expect(removed).toBe(text);
  });

  test.each([
    '[servers."Ours"] # me\ncommand = "old" # why\n\n[servers.Ours.env]\nKEY = "k"\n\n[z]\n',
    '[servers.Ours] # me\ncommand = "old" # why\nenv = { KEY = "k" }\n',
    '[servers] # me\nOurs.command = "old" # why\nOurs.env.KEY = "k"\n',
    '[servers] # me\nOurs = { command = "old", env = { KEY = "k" } } # why\n',
  ])("an entry is updated in place however it is spelled: %j", async (text) => {
    const { path, document } = open(text, "toml");
    document.set(["servers", "Ours", "command"], "new");
    document.set(["servers", "Ours", "args"], ["--stdio"]);
    document.set(["servers", "Ours", "env", "PORT"], "1");
    await document.save(folder);
    expect(parseToml(read(path)).servers.Ours).toEqual({
      command: "new",
      args: ["--stdio"],
      env: { KEY: "k", PORT: "1" },
    });
    expect(read(path)).toMatch(/# me[\s\S]*# why/);
  });

  test("a file that does not parse is refused with its line", () => {
    expect(() => open('a = 1\ncommand = "C:\\Users\\x"\n', "toml")).toThrow("on line 2");
  });
});

describe.skipIf(process.platform === "win32")("saving", () => {
  test("keeps a link and the file's mode, and the backup is private", async () => {
    const real = put(join(folder, "dotfiles", "mcp.json"), "{}");
    chmodSync(real, 0o640);
    const path = join(folder, "link.json");
    symlinkSync(real, path);
    const document = new ConfigDocument({ client: "Test", path, section: "servers" });
    document.set(["servers", "Ours"], ENTRY);
    const backup = await document.save(folder);
    expect(lstatSync(path).isSymbolicLink()).toBe(true);
    expect(read(real)).toContain("Ours");
    expect(statSync(real).mode & 0o777).toBe(0o640);
    expect([readFileSync(backup, "utf8"), statSync(backup).mode & 0o777]).toEqual(["{}", 0o600]);
  });
});

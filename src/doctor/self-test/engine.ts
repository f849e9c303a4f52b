import { undo } from "../../contract/code.ts";
import { type Check, same } from "./session.ts";

const holds = (name: string, code: string, expected: unknown = true): Check => [
  `engine: ${name}`,
  async (session) => same(await session.evaluate(code), expected),
];

/** What the plugin takes for granted about Studio. */
export const ENGINE_CHECKS: Check[] = [
  ["engine: the plugin gets a WebSocket", async ({ window }) => same(window.transport, "websocket")],
  holds("JSON keeps every digit of a number", "return { 0.1 + 0.2, 2 ^ 53 - 1 }", [0.1 + 0.2, 2 ** 53 - 1]),
  holds(
    "JSONEncode throws on bytes that are not UTF-8",
    'return not pcall(function() game:GetService("HttpService"):JSONEncode({ "\\xE2" }) end)',
  ),
  holds(
    "SHA-256 comes as 32 raw bytes",
    'return #game:GetService("EncodingService"):ComputeStringHash("a", Enum.HashAlgorithm.Sha256)',
    32,
  ),
  holds("EditModeActive is true in edit", 'return game:GetService("StudioTestService").EditModeActive'),
  holds("the window's id is not saved", 'return game:GetService("CoreGui").RbxStudioMcpWindow.Archivable', false),
  holds(
    "Destroy locks Parent",
    'local gone = Instance.new("Folder") gone:Destroy() return not pcall(function() gone.Parent = scratch end)',
  ),
  holds(
    "Source takes 199,999 characters",
    'local made = Instance.new("ModuleScript") made.Source = string.rep(" ", 199999) return #made.Source',
    199_999,
  ),
  holds("a 2 MB answer arrives whole", 'return string.rep("é", 1e6)', "é".repeat(1e6)),
  holds("a 2 MB call arrives whole", `return #"${"é".repeat(1e6)}"`, 2e6),
  [
    "engine: history names our step, and an empty recording adds none",
    async (session) => {
      await session.evaluate('scratch:SetAttribute("Undone", true)');
      const name = await session.evaluate('return select(2, game:GetService("ChangeHistoryService"):GetCanUndo())');
      same(String(name).startsWith("MCP run_code"), true);
      await session.call(undo, {});
      same(await session.evaluate('return scratch:GetAttribute("Undone")'), null);
    },
  ],
];

import { beforeAll, describe, expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createFile, createInstance, writeBinary } from "../../src/rbxm/index.ts";
import { useHub } from "../support/place.ts";

const rig = useHub();

const coinsGame = (onFailure) => `local saves = game:GetService("DataStoreService"):GetDataStore("Coins")
  game.Players.PlayerAdded:Connect(function(player)
    local ok, coins = pcall(saves.GetAsync, saves, player.UserId)
    if not ok then ${onFailure} end
    player:SetAttribute("Coins", coins or 0)
  end)
  game.Players.PlayerRemoving:Connect(function(player)
    if player:GetAttribute("Coins") then saves:SetAsync(player.UserId, player:GetAttribute("Coins")) end
    end)`;

function writeGame(name, onFailure) {
  const script = createInstance("Script", "Coins", { Source: { type: "String", value: coinsGame(onFailure) } });
  const services = [
    createInstance("Workspace", "Workspace"),
    createInstance("ServerScriptService", "ServerScriptService", {}, [script]),
  ];
  writeFileSync(join(rig.hub.project, name), writeBinary(createFile(services)));
  return join(rig.hub.project, name);
}

const EARN = `task.wait(1) local player = game.Players.Player1
  player:SetAttribute("Coins", player:GetAttribute("Coins") + 5) print(player:GetAttribute("Coins"))`;

function run(file, source, ...args) {
  writeFileSync(join(rig.hub.project, "job.luau"), source);
  return rig.hub.cli(["headless", file, "--run", "job.luau", ...args]);
}

describe("a game that saves coins", () => {
  test("has them in the next playtest, and the tools read and write the same store", async () => {
    const studio = await rig.open({ file: writeGame("coins.rbxl", "return") });
    const earn = async () => (await studio.call("run_script_in_play_mode", { code: EARN })).logs[0].text;
    const key = { storeName: "Coins", scope: "global", key: "-1" };
    expect([await earn(), await earn()]).toEqual(["5", "10"]);
    await studio.run(`headless.failNext("DataStoreService")`);
    expect((await studio.call("read_datastore", key)).value).toBe(10);
    await studio.run(`headless.failNext("DataStoreService", 0)`);
    await studio.call("mock_datastore", { ...key, value: 100, live: true });
    expect(await earn()).toBe("105");
  });

  test.each([
    ["coins = 0", 1, "the save was wiped"],
    ["return", 0, "passed"],
  ])("with `%s` after a failed load, exits with %d in an outage", async (onFailure, code, said) => {
    const outage = `${EARN}
      headless.failNext("GetAsync")
      player = headless.rejoin(player) task.wait(1)
      player = headless.rejoin(player) task.wait(1)
      assert(player:GetAttribute("Coins") == 5, "the save was wiped")`;
    const result = await run(writeGame("outage.rbxl", onFailure), outage, "--play");
    expect(result).toMatchObject({ code, stderr: expect.stringContaining(said) });
  });

  test("keeps them between runs in the file of --data, even one saved with a BOM and CRLF", async () => {
    const [game, data] = [writeGame("kept.rbxl", "return"), join(rig.hub.project, "saves", "data.json")];
    expect((await run(game, EARN, "--play", "--data", data)).stdout).toBe("[server] 5\n");
    writeFileSync(data, `\uFEFF${readFileSync(data, "utf8").replaceAll("\n", "\r\n")}`);
    expect((await run(game, EARN, "--play", "--data", data)).stdout).toBe("[server] 10\n");
    expect(JSON.parse(readFileSync(data, "utf8"))).toMatchObject({
      version: 1,
      tables: { "DataStore/Coins": { "global/-1": { value: 10 } } },
    });
  });

  test.each([
    ['{"name": "mine"}', "is not a data file"],
    ['{"version": 2, "tables": {}}', "has version 2"],
    ['{"version": 1, "tab', "is not JSON"],
  ])("leaves %s alone when it is given as --data", async (content, problem) => {
    const data = join(rig.hub.project, "other.json");
    writeFileSync(data, content);
    expect(await run("--template=baseplate", "", "--data", data)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(problem),
    });
    expect(readFileSync(data, "utf8")).toBe(content);
  });
});

describe("in a playtest", () => {
  let studio;
  beforeAll(async () => {
    studio = await rig.open({ assets: rig.hub.project });
    await studio.person(`local module = Instance.new("ModuleScript") module.Name, module.Source = "MainModule", "return { 7 }"
      studio.addAsset({ id = 42, name = "Library", objects = { module } })`);
  });
  const play = (code, rest = {}) =>
    studio.call("run_script_in_play_mode", { code: `${HELPERS}\n${code}`, timeoutSeconds: 290, ...rest });
  const HELPERS = `local function service(name) return game:GetService(name) end
    local function problem(...) return (select(2, pcall(...))) end
    local player = game.Players:GetPlayers()[1]`;
  const starting = (text) => expect.stringMatching(new RegExp(`^${text}`));

  test("data stores have scopes, metadata, versions, pages, order and limits", async () => {
    const { value, approximated } = await play(
      `local stores = service("DataStoreService")
      local saves, all = stores:GetDataStore("Saves"), Instance.new("DataStoreOptions")
      all.AllScopes = true
      local options = Instance.new("DataStoreSetOptions") options:SetMetadata({ by = "me" })
      local first = saves:SetAsync("a", { [5] = true }, { 9 }, options)
      local value, info = saves:GetAsync("a")
      saves:RemoveAsync("a") saves:SetAsync("b", false) stores:GetDataStore("Saves", "gold"):IncrementAsync("c", 2)
      local keys, pages = {}, stores:GetDataStore("Saves", "", all):ListKeysAsync("", 1, "", true)
      while true do
        table.insert(keys, pages:GetCurrentPage()[1].KeyName)
        if pages.IsFinished then break end
        pages:AdvanceToNextPageAsync()
      end
      local board = stores:GetOrderedDataStore("Saves")
      for name, score in { x = 3, y = 9, z = 5 } do board:SetAsync(name, score) end
      return {
        read = { value["5"], info:GetUserIds()[1], info:GetMetadata().by, saves:GetAsync("a") == nil, (saves:GetAsync("b")) },
        versions = { saves:GetVersionAsync("a", first)["5"], saves:ListVersionsAsync("a", "Descending"):GetCurrentPage()[1].IsDeleted },
        cancelled = saves:UpdateAsync("b", function() return nil end) == nil,
        keys = keys,
        top = board:GetSortedAsync(false, 5, 4):GetCurrentPage(),
        problems = { problem(saves.GetAsync, saves, ""), problem(saves.GetAsync, saves, string.rep("k", 51)),
          problem(board.SetAsync, board, "x", 1.5), problem(saves.SetAsync, saves, "k", { at = Color3.new() }),
          problem(saves.SetAsync, saves, "k", string.rep("x", 2 ^ 22)), problem(board.GetSortedAsync, board, true, 101) },
      }`,
      { mode: "run" },
    );
    expect(value).toEqual({
      read: [true, 9, "me", true, false],
      versions: [true, true],
      cancelled: true,
      keys: ["global/b", "gold/c"],
      top: [
        { key: "y", value: 9 },
        { key: "z", value: 5 },
      ],
      problems: ["101", "102", "103", "104", "105", "106"].map(starting),
    });
    expect(approximated).toContain("DataStoreService:GetDataStore");
  });

  test("requests past the budget wait in a queue of 30, and the rest are dropped", async () => {
    const { value } = await play(
      `local stores, results = service("DataStoreService"), {}
      stores:SetRateLimitForRequestType("StandardWrite", 10, 0)
      local budget = stores:GetRequestBudgetForRequestType("StandardWrite")
      for index = 1, budget + 32 do
        task.spawn(function()
          local ok, said = pcall(function() stores:GetDataStore("Busy"):SetAsync(index, 1) end)
          local kind = if not ok then string.sub(said, 1, 3) elseif time() > 5 then "late" else "prompt"
          results[kind] = (results[kind] or 0) + 1
        end)
      end
      task.wait(200)
      return results`,
      { mode: "run" },
    );
    expect(value).toEqual({ prompt: 30, late: 30, 302: 2 });
  });

  test("memory stores sort, hide and expire, and messages reach subscribers", async () => {
    const { value } = await play(
      `local memory, heard = service("MemoryStoreService"), nil
      local map, queue, hash = memory:GetSortedMap("m"), memory:GetQueue("q", 5), memory:GetHashMap("h")
      map:SetAsync("none", 1, 60) map:SetAsync("text", 1, 60, "a") map:SetAsync("two", 1, 60, 2) map:SetAsync("one", 1, 60, 1)
      local order = {} for _, item in map:GetRangeAsync("Ascending", 9, { sortKey = 1 }) do table.insert(order, item.key) end
      queue:AddAsync("low", 60) queue:AddAsync("high", 60, 5)
      local read = queue:ReadAsync(1)
      local rest, id = queue:ReadAsync(5)
      queue:RemoveAsync(id)
      hash:UpdateAsync("k", function(old) return (old or 0) + 1 end, 3)
      local before = hash:GetAsync("k")
      service("MessagingService"):SubscribeAsync("news", function(message) heard = message.Data end)
      service("MessagingService"):PublishAsync("news", { 1 })
      task.wait(6)
      return { order, read, rest, (queue:ReadAsync(5)), before, hash:GetAsync("k") == nil, heard }`,
      { mode: "run" },
    );
    expect(value).toEqual([["two", "text", "none"], ["high"], ["low"], ["high"], 1, true, [1]]);
  });

  test("a receipt comes back until the game grants it, and a prompt waits for its answer", async () => {
    const { value } = await play(`local market, seen, isReady = service("MarketplaceService"), {}, false
      function market.ProcessReceipt(receipt)
        table.insert(seen, receipt.ProductId .. " for " .. receipt.CurrencySpent)
        return if isReady then Enum.ProductPurchaseDecision.PurchaseGranted else Enum.ProductPurchaseDecision.NotProcessedYet
      end
      headless.setInfo("Product", 7, { PriceInRobux = 25 })
      local granted = headless.buy(player, "product", 7)
      isReady = true
      player = headless.rejoin(player) task.wait(1)
      player = headless.rejoin(player) task.wait(1)
      market.PromptGamePassPurchaseFinished:Connect(function(_, id, isBought) table.insert(seen, id .. " " .. tostring(isBought)) end)
      market:PromptGamePassPurchase(player, 8)
      local before = market:UserOwnsGamePassAsync(player.UserId, 8)
      headless.answerPrompt(player)
      return { granted, before, market:UserOwnsGamePassAsync(player.UserId, 8), seen, problem(headless.answerPrompt, player) }`);
    expect(value).toEqual([
      false,
      false,
      true,
      ["7 for 25", "7 for 25", "8 true"],
      starting("Player1 has no purchase prompt"),
    ]);
  });

  test("badges, groups, policy, analytics, localization, assets and teleports", async () => {
    const { value } = await play(`local badges = service("BadgeService")
      headless.setGroupRank(player, 3, 200, "Admin") headless.setPolicy(player, { AreAdsAllowed = false })
      service("AnalyticsService"):LogCustomEvent(player, "Won", 2)
      local phrases = Instance.new("LocalizationTable", service("LocalizationService"))
      phrases:SetEntries({ { Key = "hi", Source = "Hi {1}", Values = { es = "Hola {1}" } } })
      local found = {
        badge = { badges:AwardBadgeAsync(player.UserId, 5), badges:AwardBadgeAsync(player.UserId, 5), badges:UserHasBadgeAsync(player.UserId, 6) },
        group = { player:GetRankInGroup(3), player:GetRoleInGroup(4), service("GroupService"):GetGroupsAsync(player.UserId)[1].Role },
        ads = service("PolicyService"):GetPolicyInfoForPlayerAsync(player).AreAdsAllowed,
        text = service("LocalizationService"):GetTranslatorForLocaleAsync("es-es"):FormatByKey("hi", { "Ana" }),
        asset = { require(42)[1], require(42) == require(42), service("InsertService"):LoadAsset(42).MainModule.ClassName },
        misspelt = problem(headless.failNext, "GetAsnyc"),
      }
      service("TeleportService"):TeleportAsync(99, { player }) task.wait(2)
      found.calls, found.players = headless.calls(), #game.Players:GetPlayers()
      return found`);
    expect(value).toEqual({
      badge: [true, false, false],
      group: [200, "Guest", "Admin"],
      ads: false,
      text: "Hola Ana",
      asset: [7, true, "ModuleScript"],
      misspelt: starting("GetAsnyc is no web service"),
      calls: [
        { method: "LogCustomEvent", player: "Player1", eventName: "Won", value: 2 },
        { method: "TeleportAsync", player: "Player1", placeId: 99 },
      ],
      players: 0,
    });
  });

  test("a chat message is filtered on its way through the server", async () => {
    const code = `headless.filterWords({ "darn" })
      local chat = service("TextChatService")
      chat.OnIncomingMessage = function() local style = Instance.new("TextChatMessageProperties") style.PrefixText = "[VIP]" return style end
      local message = chat:WaitForChild("TextChannels").RBXGeneral:SendAsync("Darn it")
      return { message.PrefixText, message.Text, message.Status.Name, message.TextSource.UserId }`;
    expect((await play(code, { target: "client" })).value).toEqual(["[VIP]", "#### it", "Success", -1]);
  });

  test("a chat command fires in place of the message, and a config snapshot changes when it is refreshed", async () => {
    const { value } = await play(`local said, configs = nil, service("ConfigService")
      service("TextChatService").TextChatCommands.RBXEmoteCommand.Triggered:Connect(function(source, text) said = source.UserId .. text end)
      headless.chat(player, "/e dance")
      configs:SetTestingValue("speed", 1)
      local snapshot = configs:GetConfigAsync()
      configs:SetTestingValue("speed", 2)
      local before = snapshot:GetValue("speed")
      snapshot:Refresh()
      return { said, before, snapshot:GetValue("speed") }`);
    expect(value).toEqual(["-1/e dance", 1, 2]);
  });

  test("the avatar catalog holds what the test described", async () => {
    const code = `headless.setInfo("Asset", 5, { Name = "Red cap", PriceInRobux = 9 }) headless.setInfo("Asset", 6, { Name = "Scarf" })
      local editor, params = service("AvatarEditorService"), CatalogSearchParams.new()
      params.SearchKeyword, params.SortType = "cap", "Bestselling"
      local found = editor:SearchCatalog(params):GetCurrentPage()
      return { #found, found[1].Id, editor:GetItemDetails(5, "Asset").Price, editor:GetAccessoryType("HairAccessory").Name }`;
    expect((await play(code, { mode: "run" })).value).toEqual([1, 5, 9, "Hair"]);
  });

  test("an asset that was not supplied makes the test inconclusive, and names the file", async () => {
    const { error } = await studio.fail("run_script_in_play_mode", { code: "require(43)", mode: "run" });
    expect(error).toMatchObject({ code: "needs_studio", message: expect.stringContaining("43") });
  });
});

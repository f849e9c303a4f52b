import { captureOutput } from "./console/capture";
import { Dispatcher } from "./dispatcher";
import { handle } from "./handlers";
import { closeRecording } from "./history/recording";
import { watchHistory } from "./history/steps";
import { Connection } from "./link/connection";
import { Panel } from "./panel";
import { watchScriptSync } from "./place/script-sync";
import { lookUpPublishedName, placeState } from "./place-state";
import { takeLine } from "./playtest/mirrors";
import { watchPeers } from "./playtest/peers";
import { stopSimulating } from "./playtest/simulator";
import { encode } from "./portable/json";
import { settings } from "./settings";
import { claimWindow } from "./window-id";

const say = (text: string): void => print(`[${settings.product}] ${text}`);

/** The plugin in the edit DataModel: the toolbar, the panel, and the one connection that the window has to the hub. */
export function startEditCopy(host: Plugin): void {
  const subscriptions = [captureOutput((line) => takeLine("edit", line)), ...watchHistory()];
  const toolbar = host.CreateToolbar("MCP");
  const button = toolbar.CreateButton("RbxStudioMcp", "Pause or resume the connection to agents", "", "MCP");
  button.ClickableWhenViewportHidden = true;
  const panel = new Panel(host, toolbar, say);
  let paused = false;
  let reported: string | undefined;
  const report = (connected: boolean, text: string): void => {
    button.SetActive(connected);
    panel.showConnection(connected, text);
    if (text !== reported) say(text);
    reported = text;
  };

  const window = claimWindow(() => {
    say("A second copy of this plugin has loaded and takes over. Keep only one in the plugins folder.");
    shutDown();
  });
  const dispatcher: Dispatcher = new Dispatcher(
    (call) => panel.serve(call, handle),
    (text) => connection.send(text),
  );
  const connection = new Connection({ windowId: window.id, dispatcher, placeState, report });
  const announce = (): void => connection.send(encode({ state: placeState() }));

  function shutDown(): void {
    for (const subscription of subscriptions) subscription.Disconnect();
    dispatcher.cancelAll();
    // An open recording would outlive the plugin, and block the next load's.
    closeRecording();
    connection.stop();
    button.SetActive(false);
    panel.close();
    task.spawn(stopSimulating);
  }

  for (const subscription of [...watchPeers(announce, takeLine), ...watchScriptSync(announce)])
    subscriptions.push(subscription);
  subscriptions.push(
    window.subscription,
    game
      .GetService("StudioTestService")
      .GetPropertyChangedSignal("EditModeActive")
      .Connect(() => task.delay(0.2, announce)),
    game.GetPropertyChangedSignal("Name").Connect(announce),
    game.GetPropertyChangedSignal("PlaceId").Connect(() => {
      announce();
      lookUpPublishedName(announce);
    }),
    host.Unloading.Connect(shutDown),
    button.Click.Connect(() => {
      paused = !paused;
      if (paused) {
        dispatcher.cancelAll();
        connection.stop();
        report(false, "Paused. Click the button again to resume.");
      } else connection.start();
    }),
  );

  const { placeName, placeId } = placeState();
  print(
    `The MCP Studio plugin is ready for prompts. Version ${settings.version}, place "${placeName}" (PlaceId ${placeId}), hub ${settings.address}.`,
  );
  lookUpPublishedName(announce);
  connection.start();
}

import type { Call } from "../call";
import { asFailure, fail } from "../portable/failure";
import { escapeBytes, shorten } from "../portable/text";
import { settings } from "../settings";
import { buildView, type PanelState, type ShownCall } from "./view";

const MOST_CALLS = 20;
const [AGENT_BYTES, OUTCOME_BYTES] = [24, 160];
/** A burst of calls redraws the panel once. */
const REDRAW_SECONDS = 0.1;

interface Entry {
  wire: Call["wire"];
  at: number;
  outcome?: string;
  isBad?: boolean;
}

function shown({ wire, at, outcome, isBad }: Entry): ShownCall {
  return {
    time: os.date("%H:%M:%S", at),
    tool: wire.label ?? wire.tool,
    agent: wire.client === "" ? "unnamed" : escapeBytes(shorten(wire.client, AGENT_BYTES)),
    outcome: outcome === undefined ? "running" : escapeBytes(shorten(outcome, OUTCOME_BYTES)),
    isBad: isBad === true,
  };
}

/** Shows the person the connection and the last calls, and lets them make this window read-only. */
export class Panel {
  private readonly state: Omit<PanelState, "calls"> = {
    isConnected: false,
    connection: "Connecting...",
    isReadOnly: false,
  };
  /** Oldest first. They hold no arguments, which may be large. */
  private readonly entries: Entry[] = [];
  private widget?: DockWidgetPluginGui;
  private show?: (state: PanelState) => void;
  private isOpening = false;
  private isRedrawDue = false;

  /** The widget is made at the first click. If Studio refuses any of it, only the panel is lost. */
  constructor(
    private readonly host: Plugin,
    toolbar: PluginToolbar,
    private readonly say: (text: string) => void,
  ) {
    this.attempt(() => {
      const button = toolbar.CreateButton(
        "RbxStudioMcpPanel",
        "Show the connection, the last calls and the read-only switch",
        "",
        "Panel",
      );
      button.ClickableWhenViewportHidden = true;
      button.Click.Connect(() => {
        if (this.isOpening) return;
        this.isOpening = true;
        this.attempt(() => this.toggle(button));
        this.isOpening = false;
      });
    });
  }

  showConnection(isConnected: boolean, text: string): void {
    this.state.isConnected = isConnected;
    this.state.connection = text;
    this.redrawSoon();
  }

  /** Runs a call and lists it. While the window is read-only, a write is refused. */
  serve(call: Call, handle: (call: Call) => unknown): unknown {
    const entry: Entry = { wire: { ...call.wire, params: undefined, synced: undefined }, at: os.time() };
    const last = this.entries[this.entries.size() - 1];
    // The pieces of one operation share a line.
    if (
      last &&
      last.wire.label !== undefined &&
      last.wire.label === call.wire.label &&
      last.wire.tool !== call.wire.tool &&
      !last.isBad
    )
      this.entries.pop();
    if (this.entries.push(entry) > MOST_CALLS) this.entries.shift();
    this.redrawSoon();
    const [ok, result] = pcall(() => {
      if (this.state.isReadOnly && call.wire.lane !== undefined) {
        const hint = "Ask them to turn it off in the plugin's panel. Reads still work.";
        fail("forbidden", "The person at Studio has made this window read-only, so nothing was changed.", hint);
      }
      return handle(call);
    });
    entry.outcome = ok ? "done" : `failed: ${asFailure(result).message}`;
    entry.isBad = !ok;
    this.redrawSoon();
    if (!ok) throw result;
    return result;
  }

  close(): void {
    pcall(() => this.widget?.Destroy());
    this.widget = undefined;
  }

  private attempt(action: () => void): void {
    const [ok, problem] = pcall(action);
    if (!ok) this.say(`The panel could not be shown: ${asFailure(problem).message}. Agents can still work.`);
  }

  private toggle(button: PluginToolbarButton): void {
    if (this.widget) this.widget.Enabled = !this.widget.Enabled;
    else {
      const info = new DockWidgetPluginGuiInfo(Enum.InitialDockState.Right, true, true, 320, 420, 240, 160);
      const widget = this.host.CreateDockWidgetPluginGuiAsync("RbxStudioMcpPanel", info) as DockWidgetPluginGui & {
        Title: string;
      };
      widget.Name = "RbxStudioMcpPanel";
      widget.Title = settings.product;
      widget.ZIndexBehavior = Enum.ZIndexBehavior.Sibling;
      widget.GetPropertyChangedSignal("Enabled").Connect(() => {
        button.SetActive(widget.Enabled);
        this.redrawSoon();
      });
      this.show = buildView(widget, () => this.toggleReadOnly());
      this.widget = widget;
    }
    button.SetActive(this.widget.Enabled);
    this.redraw();
  }

  private toggleReadOnly(): void {
    this.state.isReadOnly = !this.state.isReadOnly;
    this.say(this.state.isReadOnly ? "This window is read-only for agents." : "Agents may change this window again.");
    this.redraw();
  }

  private redraw(): void {
    const { entries } = this;
    this.show?.({ ...this.state, calls: entries.map((_, index) => shown(entries[entries.size() - 1 - index])) });
  }

  private redrawSoon(): void {
    if (!this.widget || this.isRedrawDue) return;
    this.isRedrawDue = true;
    task.delay(REDRAW_SECONDS, () => {
      this.isRedrawDue = false;
      if (this.widget?.Enabled) this.attempt(() => this.redraw());
    });
  }
}

export interface ShownCall {
  time: string;
  tool: string;
  agent: string;
  outcome: string;
  isBad: boolean;
}

export interface PanelState {
  isConnected: boolean;
  connection: string;
  isReadOnly: boolean;
  /** Newest first. */
  calls: ShownCall[];
}

const BACKGROUND = Color3.fromRGB(37, 39, 45);
const SWITCH = Color3.fromRGB(62, 66, 76);
const WARNING = Color3.fromRGB(150, 84, 0);
const PLAIN = Color3.fromRGB(232, 234, 238);
const QUIET = Color3.fromRGB(168, 174, 186);
const GOOD = Color3.fromRGB(112, 214, 140);
const BAD = Color3.fromRGB(255, 140, 130);
const MARGIN = new UDim(0, 10);

function add<Name extends keyof CreatableInstances>(
  parent: Instance,
  className: Name,
  properties: Partial<WritableInstanceProperties<CreatableInstances[Name]>>,
): CreatableInstances[Name] {
  const made = new Instance(className);
  for (const [name, value] of properties as unknown as Map<"Name", string>) made[name] = value;
  made.Parent = parent;
  return made;
}

/** Text that is as tall as its lines need. It is never rich text, since callers choose their own names. */
function addText(parent: Instance, name: string, order: number, color: Color3 = PLAIN): TextLabel {
  return add(parent, "TextLabel", {
    Name: name,
    LayoutOrder: order,
    Size: UDim2.fromScale(1, 0),
    AutomaticSize: Enum.AutomaticSize.Y,
    BackgroundTransparency: 1,
    Font: Enum.Font.SourceSans,
    TextSize: 16,
    TextColor3: color,
    TextWrapped: true,
    TextXAlignment: Enum.TextXAlignment.Left,
    Text: "",
  });
}

/** Fills a widget, and returns the function that shows a state in it. */
export function buildView(widget: Instance, toggleReadOnly: () => void): (state: PanelState) => void {
  const page = add(widget, "ScrollingFrame", {
    Name: "Page",
    Size: UDim2.fromScale(1, 1),
    CanvasSize: new UDim2(),
    AutomaticCanvasSize: Enum.AutomaticSize.Y,
    ScrollBarThickness: 6,
    BackgroundColor3: BACKGROUND,
    BorderSizePixel: 0,
  });
  add(page, "UIPadding", { PaddingLeft: MARGIN, PaddingRight: MARGIN, PaddingTop: MARGIN, PaddingBottom: MARGIN });
  add(page, "UIListLayout", { Padding: new UDim(0, 8), SortOrder: Enum.SortOrder.LayoutOrder });
  const connection = addText(page, "Connection", 1);
  const readOnly = add(page, "TextButton", {
    Name: "ReadOnly",
    LayoutOrder: 2,
    Size: new UDim2(1, 0, 0, 44),
    Font: Enum.Font.SourceSansBold,
    TextSize: 16,
    TextColor3: PLAIN,
    TextWrapped: true,
  });
  add(readOnly, "UICorner", {});
  readOnly.Activated.Connect(toggleReadOnly);
  const heading = addText(page, "Heading", 3, QUIET);
  const rows: TextLabel[] = [];

  return ({ isConnected, connection: text, isReadOnly, calls }) => {
    connection.Text = text;
    connection.TextColor3 = isConnected ? GOOD : BAD;
    readOnly.Text = isReadOnly
      ? "Read-only is on\nClick to let agents make changes"
      : "Read-only is off\nClick to refuse all changes";
    readOnly.BackgroundColor3 = isReadOnly ? WARNING : SWITCH;
    heading.Text = calls.isEmpty() ? "No calls yet" : "Last calls";
    calls.forEach(({ time, tool, agent, outcome, isBad }, index) => {
      rows[index] ??= addText(page, `Call${index + 1}`, 4 + index);
      rows[index].Text = `${time}  ${tool}  (${agent})\n${outcome}`;
      rows[index].TextColor3 = isBad ? BAD : PLAIN;
    });
  };
}

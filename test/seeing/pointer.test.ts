import { beforeAll, expect, test } from "bun:test";
import { useHub } from "../support/place.ts";

const rig = useHub();
let studio;
const GUI = 'local gui = game.Players.LocalPlayer.PlayerGui:WaitForChild("Form") ';
const act = (...actions) => studio.call("send_input", { actions });
/** The viewport counts the top bar, and a GUI does not. */
const at = (action, x, y) => ({ action, position: [x, y + 58] });
const heard = () =>
  studio.run(
    `${GUI} task.wait() local heard = gui:GetAttribute("Heard") gui:SetAttribute("Heard", "") return heard`,
    "client",
  );

beforeAll(async () => {
  studio = await rig.open();
  await studio.call("start_stop_play", { mode: "play" });
  await studio.run(
    `local gui = Instance.new("ScreenGui", game.Players.LocalPlayer.PlayerGui)
     gui.Name = "Form" gui:SetAttribute("Heard", "")
     local function add(className, name, x, parent, ...)
       local made = Instance.new(className, parent)
       made.Name, made.Position, made.Size = name, UDim2.fromOffset(x, 0), UDim2.fromOffset(100, 100)
       for _, event in { ... } do
         made[event]:Connect(function(first)
           gui:SetAttribute("Heard", \`{gui:GetAttribute("Heard")}{name}.{event}{first == true and "!" or ""} \`)
         end)
       end
       return made
     end
     add("TextButton", "Top", 50, gui, "Activated").ZIndex = 2
     add("TextButton", "Under", 0, gui, "Activated")
     add("TextButton", "Off", 200, gui, "Activated").Interactable = false
     local window = add("Frame", "Window", 400, gui, "MouseEnter", "MouseLeave")
     window.ClipsDescendants = true
     add("TextButton", "Clipped", 50, window, "MouseButton1Click")
     add("TextBox", "Field", 700, gui, "Focused", "FocusLost")`,
    "client",
  );
});

test("a click reaches only the topmost button, and none that is switched off", async () => {
  await act(at("click", 75, 50), at("click", 25, 50), at("click", 250, 50));
  expect(await heard()).toBe("Top.Activated Under.Activated ");
});

test("hover follows the pointer, and what is clipped takes no click", async () => {
  await act(at("click", 475, 50), at("click", 525, 50));
  expect(await heard()).toBe("Window.MouseEnter Clipped.MouseButton1Click Window.MouseLeave ");
});

test("typing reaches the focused box, and Return submits it", async () => {
  const key = (name) => ({ action: "key", key: name });
  await act(at("click", 750, 50), { action: "text", text: "Zoëé" }, key("Backspace"), key("Return"));
  expect([await heard(), await studio.run(`${GUI} return gui.Field.Text`, "client")]).toEqual([
    "Field.Focused Field.FocusLost! ",
    "Zoë",
  ]);
});

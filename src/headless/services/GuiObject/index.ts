// https://create.roblox.com/docs/reference/engine/classes/GuiObject

import * as classes from "../../luau/model/classes";
import * as store from "../../luau/model/store";
import { define, FIRED } from "../define";
import { brickColorOf } from "../property-specs";
import { guiStateOf } from "./pointer";
import { tweenElement } from "./tweening";

const hasText = (element: Node): boolean => classes.member(element.class, "TextTransparency") !== undefined;

define("GuiObject", {
  modelled: {
    BackgroundColor: brickColorOf("BackgroundColor3"),
    BorderColor: brickColorOf("BorderColor3"),
    Transparency: {
      from: ["BackgroundTransparency"],
      get: (element) => store.get(element, "BackgroundTransparency"),
      set: (element, value) => {
        store.set(element, "BackgroundTransparency", value);
        if (hasText(element)) store.set(element, "TextTransparency", value);
      },
    },
    GuiState: { from: ["Interactable"], get: guiStateOf },
    SelectionGained: FIRED,
    SelectionLost: FIRED,
    InputBegan: FIRED,
    InputChanged: FIRED,
    InputEnded: FIRED,
    MouseEnter: FIRED,
    MouseLeave: FIRED,
    MouseMoved: FIRED,
    MouseWheelForward: FIRED,
    MouseWheelBackward: FIRED,
    TouchTap: FIRED,
    TweenPosition: (element, goal, direction, style, seconds, overrides, callback) =>
      tweenElement(element, new Map([["Position", goal]]), direction, style, seconds, overrides, callback),
    TweenSize: (element, goal, direction, style, seconds, overrides, callback) =>
      tweenElement(element, new Map([["Size", goal]]), direction, style, seconds, overrides, callback),
    TweenSizeAndPosition: (element, size, position, direction, style, seconds, overrides, callback) => {
      const goals = new Map<"Size" | "Position", UDim2>().set("Size", size).set("Position", position);
      return tweenElement(element, goals, direction, style, seconds, overrides, callback);
    },
  },
});

// The older way to tween an element, which runs on TweenService.
import * as place from "../../luau/model/place";

declare global {
  interface NodeState {
    /** By property: the tween that one of these methods started. */
    guiTweens?: Map<string, Tween>;
  }
}

export function tweenElement(
  element: Node<GuiObject>,
  goals: Map<"Size" | "Position", UDim2>,
  direction: Enum.EasingDirection = Enum.EasingDirection.Out,
  style: Enum.EasingStyle = Enum.EasingStyle.Quad,
  seconds = 1,
  overrides = false,
  callback?: Callback,
): boolean {
  if (!element.inGame) error("Can only tween objects in the workspace", 0);
  const running = element.guiTweens ?? new Map<string, Tween>();
  element.guiTweens = running;
  for (const [name] of goals) {
    if (!overrides && running.get(name)?.PlaybackState === Enum.PlaybackState.Playing) return false;
  }
  const info = new TweenInfo(seconds, style, direction);
  const tween = place.service("TweenService").object.Create(element.object, info, goals as never);
  for (const [name] of goals) running.set(name, tween);
  if (callback) {
    tween.Completed.Once((state) =>
      callback(state === Enum.PlaybackState.Completed ? Enum.TweenStatus.Completed : Enum.TweenStatus.Canceled),
    );
  }
  tween.Play();
  return true;
}

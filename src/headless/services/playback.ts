// The clock of a sound or an AudioPlayer. It runs on timers, so silence costs no frames.

import * as store from "../luau/model/store";
import * as tree from "../luau/model/tree";
import * as scheduler from "../luau/scheduler";
import session from "../luau/session";

/** The real length is in an asset that the engine lacks. */
const ASSUMED_SECONDS = 1;
/** The server's end may reach a client a moment before the client's own. */
const SLACK_SECONDS = 0.05;

declare global {
  interface NodeState {
    playback?: { since: number; from: number; speed: number; timer?: thread };
    loops?: number;
  }
}

interface Medium {
  playing: "Playing" | "IsPlaying";
  looped: "Looped" | "Looping";
  onLoop: (node: Node) => void;
}

export const assetOf = (node: Node): string => store.get(node, "AudioContent").Uri ?? "";

export function playbackOf({ playing, looped, onLoop }: Medium) {
  const length = (node: Node): number => (assetOf(node) === "" ? 0 : ASSUMED_SECONDS);

  const position = (node: Node): number => {
    const { playback } = node;
    if (!playback) return store.get(node, "TimePosition");
    return math.min(playback.from + (scheduler.now() - playback.since) * playback.speed, length(node));
  };

  /** Each side keeps its own position, so it is written with no event. */
  const rest = (node: Node, seconds: number): void => {
    if (node.playback?.timer) pcall(task.cancel, node.playback.timer);
    node.playback = undefined;
    if (store.get(node, "TimePosition") !== seconds) node.edits = { ...node.edits, TimePosition: seconds };
  };

  const run = (node: Node, from: number): void => {
    rest(node, from);
    if (!store.get(node, playing) || session.role === "edit" || length(node) === 0) return;
    const playback: NonNullable<Node["playback"]> = {
      since: scheduler.now(),
      from,
      speed: store.get(node, "PlaybackSpeed"),
    };
    node.playback = playback;
    if (playback.speed <= 0) return;
    const finish = (): void => {
      playback.timer = undefined;
      if (node.isLocked) rest(node, 0);
      else if (!store.get(node, looped)) store.set(node, playing, false);
      else {
        run(node, 0);
        onLoop(node);
      }
    };
    playback.timer = task.delay(
      math.max(length(node) - from, 0) / playback.speed,
      scheduler.create(finish, scheduler.ENGINE),
    );
  };

  /** One that the place holds as playing starts when a script first looks. */
  const wake = (node: Node): void => {
    if (!node.playback) run(node, position(node));
  };

  return {
    length,
    run,
    wake,
    timePosition: {
      get: (node: Node): number => {
        wake(node);
        return position(node);
      },
      set: (node: Node, seconds: number): void => store.set(node, "TimePosition", seconds),
      changed: run,
    },
    retime: { changed: (node: Node): void => run(node, position(node)) },
    playState: {
      changed: (node: Node, isPlaying: boolean): void => {
        const hasEnded =
          !isPlaying &&
          node.playback !== undefined &&
          !store.get(node, looped) &&
          position(node) >= length(node) - SLACK_SECONDS;
        run(node, hasEnded ? 0 : position(node));
        if (hasEnded) tree.fire(node, "Ended", assetOf(node));
      },
    },
  };
}

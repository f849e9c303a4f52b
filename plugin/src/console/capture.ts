import { shorten } from "../portable/text";

export type Level = "output" | "info" | "warning" | "error";

export interface RawLine {
  level: Level;
  text: string;
  time: number;
  /** From the history before the plugin loaded, which can repeat what another DataModel has reported. */
  past?: boolean;
  /** Stands for lines that were left out. */
  marksGap?: boolean;
  /** No line, but the point among the server's at which a player joined. */
  marksJoin?: boolean;
}

const LONGEST_LINE = 4000;
const LEVELS: Record<string, Level | undefined> = {
  MessageInfo: "info",
  MessageWarning: "warning",
  MessageError: "error",
};

export const now = (): number => DateTime.now().UnixTimestampMillis / 1000;

function lineOf(message: string, messageType: Enum.MessageType, time: number): RawLine {
  return { level: LEVELS[messageType.Name] ?? "output", text: shorten(message, LONGEST_LINE), time };
}

/** Hands on this DataModel's Output: what there is so far, then each new line. */
export function captureOutput(onLine: (line: RawLine) => void): RBXScriptConnection {
  const LogService = game.GetService("LogService");
  const subscription = LogService.MessageOut.Connect((message, messageType) =>
    onLine(lineOf(message, messageType, now())),
  );
  for (const { message, messageType, timestamp } of LogService.GetLogHistory()) {
    onLine({ ...lineOf(message, messageType, timestamp), past: true });
  }
  return subscription;
}

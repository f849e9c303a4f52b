export const history: { message: string; messageType: Enum.MessageType; timestamp: number }[];
export function write(level: OutputLevel, message: string): void;
export function writeStack(thread: thread): void;

/** Each is told of an error that nothing caught, while its thread still has its stack. */
export const errorListeners: ((thread: thread, message: string) => void)[];

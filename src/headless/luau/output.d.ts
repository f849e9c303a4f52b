export const history: { message: string; messageType: Enum.MessageType; timestamp: number }[];
export function write(level: OutputLevel, message: string): void;
export function writeStack(thread: thread): void;

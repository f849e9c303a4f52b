// What stands in for Roblox's servers. Records and calls are JSON texts.

interface HostCalls {
  readRecord: (table: string, key: string) => string | undefined;
  /** With no record, removes the key. */
  writeRecord: (table: string, key: string, record?: string) => void;
  /** Sorted. */
  listKeys: (table: string, prefix: string) => string[];
  listTables: (prefix: string) => string[];
  planFailures: (name: string, count: number, message?: string) => void;
  /** Uses up one planned failure of the first of these names that has any. */
  takeFailure: (names: string[]) => { message?: string } | undefined;
  logCall: (call: string) => void;
  loggedCalls: () => string[];
  /** A binary model file, or nothing where `--assets` has none of that id. */
  readAsset: (id: number) => WireText | undefined;
  /** Nothing without `--assets`. */
  listAssets: () => { id: number; name: string }[] | undefined;
}

interface VmEvents {
  serviceEvent: (className: string, event: string, args: WireValue[]) => void;
  chatSent: (client: number, channel: number | undefined, line: ChatLine) => void;
  chatReceived: (channel: number | undefined, line: ChatLine) => void;
}

interface ChatLine {
  id: string;
  userId: number;
  text: string;
  metadata: string;
}

import type { GameClock } from "./game-clock.ts";
import type { Heap } from "./heap.ts";
import type { VmImports } from "./layout.ts";

const DAY = 86_400_000;

/** What the VM's C library needs for `os.clock`, `os.time` and `os.date`. */
export function clockImports(heap: () => Heap, clock: GameClock): VmImports {
  const writeTime = (seconds: bigint, address: number, offsetMinutes: number) => {
    const date = new Date(Number(seconds) * 1000 - offsetMinutes * 60_000);
    const year = date.getUTCFullYear();
    const time = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
    const calendar = [date.getUTCDate(), date.getUTCMonth(), year - 1900, date.getUTCDay()];
    const dayOfYear = Math.floor((date.getTime() - Date.UTC(year, 0, 1)) / DAY);
    const fields = [...time, ...calendar, dayOfYear, 0, -offsetMinutes * 60];
    for (const [index, field] of fields.entries()) heap().bytes.writeInt32LE(field | 0, address + index * 4);
  };
  return {
    emscripten_get_now: () => clock.reading(),
    emscripten_date_now: () => clock.unixTime(),
    clock_time_get: (kind: number, _precision: bigint, address: number) => {
      const milliseconds = kind === 0 ? clock.unixTime() : clock.reading();
      heap().bytes.writeBigInt64LE(BigInt(Math.round(milliseconds * 1e6)), address);
      return 0;
    },
    _tzset_js: (secondsWest: number, hasSummerTime: number, name: number, summerName: number) => {
      const offsets = [0, 6].map((month) => new Date(new Date().getFullYear(), month, 1).getTimezoneOffset());
      const [standard, summer] = [Math.max(...offsets), Math.min(...offsets)];
      const { bytes } = heap();
      bytes.writeInt32LE(standard * 60, secondsWest);
      bytes.writeInt32LE(Number(standard !== summer), hasSummerTime);
      bytes.write(`${zoneName(standard)}\0`, name);
      bytes.write(`${zoneName(summer)}\0`, summerName);
    },
    _gmtime_js: (seconds: bigint, address: number) => writeTime(seconds, address, 0),
    _localtime_js: (seconds: bigint, address: number) =>
      writeTime(seconds, address, new Date(Number(seconds) * 1000).getTimezoneOffset()),
  };
}

function zoneName(minutesWest: number): string {
  const digits = String(Math.floor(Math.abs(minutesWest) / 60) * 100 + (Math.abs(minutesWest) % 60)).padStart(4, "0");
  return minutesWest === 0 ? "UTC" : `UTC${minutesWest > 0 ? "-" : "+"}${digits}`;
}

import { HubClient } from "../../client/client.ts";
import { restToken } from "../../config/secrets.ts";
import type { Settings } from "../../config/settings.ts";
import type { Capability } from "../../contract/capabilities.ts";
import { ENGINE_HEADER, type EngineInfo, type EngineRequest } from "../../contract/engine.ts";
import { getConnectedInstances } from "../../contract/windows.ts";
import { realPath } from "../../system/files.ts";
import type { PlaceFile } from "../files/place-file.ts";
import { listenToHub } from "./control.ts";
import { Saver, type SaverOptions } from "./saver.ts";
import { HeadlessWindow, type WindowOptions } from "./window.ts";

export interface ServedWindowOptions
  extends Omit<WindowOptions, "services" | "hub" | "name" | "onEdit">,
    Omit<SaverOptions, "home"> {
  name?: string;
  /** The loopback port through which the plugin's traffic goes, where it is not the hub's own. */
  via?: number;
  /** What the extensions add to the engine. */
  capabilities?: Capability[];
  /** What the hub is told beyond the usual. */
  info?: Partial<EngineInfo>;
  /** Answers the hub's other requests. */
  onRequest?(request: EngineRequest, served: ServedWindow): Promise<object> | undefined;
}

/** A headless window that the hub can reach and save. */
export class ServedWindow {
  static async open(file: PlaceFile, settings: Settings, options: ServedWindowOptions): Promise<ServedWindow> {
    const opened = Promise.withResolvers<ServedWindow>();
    const listener = listenToHub(restToken(settings.home), async (request) => {
      const served = await opened.promise;
      const answer = options.onRequest?.(request, served);
      if (answer) return answer;
      const { saver, window } = served;
      if (request.action === "scene" || request.action === "keepLastFrame" || request.action === "lastFrame")
        return window.scenes.serve(request);
      if (request.action === "export") return saver.export();
      return request.action === "save" ? saver.save(request.path, request.force) : window.testReport;
    });
    const info: EngineInfo = {
      port: listener.port as number,
      file: file.path,
      openedIn: realPath(process.cwd()),
      capabilities: [
        "saving",
        "dataStores",
        "input",
        ...(options.assets === undefined ? [] : ["assets" as const]),
        ...(options.capabilities ?? []),
      ],
      refusalMark: "needs Roblox Studio",
      ...options.info,
    };
    const headers = { [ENGINE_HEADER]: encodeURIComponent(JSON.stringify(info)) };
    const window = await HeadlessWindow.open({
      ...options,
      services: file.services,
      name: options.name ?? file.name,
      hub: { port: settings.port, via: options.via, headers },
      onEdit: () => void opened.promise.then(({ saver }) => saver.noteEdit()),
    });
    // Otherwise the first call pays for the garbage of opening.
    Bun.gc(true);
    opened.resolve(
      new ServedWindow(window, new Saver(window, file, { ...options, home: settings.home }), settings, listener),
    );
    return opened.promise;
  }

  private constructor(
    readonly window: HeadlessWindow,
    readonly saver: Saver,
    private readonly settings: Settings,
    private readonly listener: Bun.Server<undefined>,
  ) {}

  /** The id under which the hub lists this window, once its plugin has connected. */
  async windowId(): Promise<string | undefined> {
    const { instances } = await new HubClient(this.settings, {}).call(getConnectedInstances, {});
    return instances.find(({ headlessPort }) => headlessPort === this.listener.port)?.id;
  }

  async close(): Promise<void> {
    this.saver.stop();
    await this.window.close();
    await this.listener.stop();
  }
}

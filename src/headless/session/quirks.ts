/** Ways in which Studio can behave, where that depends on its settings, its release or luck, or reports disagree. */
export const DEFAULT_QUIRKS = {
  /** `place` follows `Workspace.SignalBehavior`, whose default is immediate. MessageOut is always deferred. */
  signals: "place" as "place" | "deferred" | "immediate",
  /** Undo and Cancel revert script text too. */
  historyCoversSource: false,
  emptyRecordingLeavesWaypoint: false,
  /** Edits made outside any recording become part of the next one, so cancelling it reverts them. */
  recordingTakesEarlierEdits: true,
  /** History does not follow an instance that entered the place outside any recording. */
  historyMissesOutsiders: true,
  /** `UpdateSourceAsync` throws on a carriage return, as it does under Live Scripting. */
  carriageReturnsThrow: true,
  /** With `draftsMode`, the editor shows a script that enters the place as empty. */
  draftsStartEmpty: true,
  /** After a script timeout, no thread that was running can take another step, whatever pcall it is in. */
  timeoutCascades: true,
  /** `UpdateSourceAsync` changes the editor's text and leaves `Source` alone. */
  draftsMode: false,
  /** `IsServer` is false in edit. */
  teamCreate: false,
  /** `GetLogHistory` is empty. */
  staleLogHistory: false,
  /** A client's `GetLogHistory` holds the server's lines too. */
  clientHistoryMirrorsServer: true,
  /** In a test of one process, `MessageOut` gives edit the test's lines, and a client the server's. */
  liveLinesMirrored: true,
  /** `ScriptContext.Error` fires before the error's `MessageOut`. */
  errorEventFirst: false,
  /** A ModuleScript outside the plugin runs without plugin rights, even when the plugin requires it. */
  modulesLosePluginRights: false,
  loadstringOnClients: false,
  /** `CreateWebStreamClient` throws. */
  noWebSocket: false,
  streamLimit: 6,
  streamLifetimeSeconds: 1800,
  /** Every request throws Studio's request-limit error. */
  requestLimitExceeded: false,
  /** Every request throws this, unless it is empty. */
  requestError: "",
  /** `RequestAsync` has the 1024 KB limit of `PostAsync`. */
  requestBodyLimit: false,
  /** Studio's setting "Load User Plugins In Run Modes" is off. */
  noPluginsInTests: false,
  noUnloadingInTests: false,
  /** `PluginConnectionService` throws. */
  noPluginConnections: false,
  /** `PluginConnection:SendMessage` throws on more. */
  pluginMessageBytes: 16_384,
  /** `EditModeActive` stays true during a multiplayer test. */
  editModeStaysInMultiplayer: true,
  /** A socket that a playtest leaves open stays open, and counts against the limit. */
  testsLeakSockets: false,
  noTestArgsOnClients: false,
  /** `GetDataStore` throws while `PlaceId` is 0. */
  dataStoresNeedPublishing: false,
  /** The place's setting "Enable Studio Access to API Services" is off. */
  apiAccessOff: false,
  /** Studio's beta feature "Debugger Luau API" is off. */
  noDebuggerApi: false,
  /** `EndTest` returns, and the test goes on. */
  endTestIgnored: false,
  /** A one-shot test takes as long as it would in Studio. */
  testsFollowWallClock: false,
  testStartSeconds: 0,
  /** How long a client takes to load the game and start its scripts. Studio is reported to take 0.8. */
  clientLoadSeconds: 0,
  /** The time between a player joining and their character spawning. Studio is reported to take 2. */
  spawnSeconds: 0,
  /** The time between a test's `Execute` call returning and edit mode being active. */
  testTeardownSeconds: 0,
};

export type Quirks = typeof DEFAULT_QUIRKS;

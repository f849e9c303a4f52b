import { Failure } from "./contract/errors.ts";
import { serveThread } from "./system/threads.ts";

if (Bun.isMainThread) {
  import("./cli/program.ts")
    .then(({ runProgram }) => runProgram(process.argv.slice(2)))
    .catch((error) => {
      const { message, hint } = Failure.from(error);
      console.error(`${message}\n${hint}`);
      return 1;
    })
    // Exiting drops what a slow pipe has not taken yet.
    .then((code) => process.stdout.end(() => process.exit(code)));
} else {
  serveThread({
    script: async () => (await import("./headless/command/script-thread.ts")).runScript,
    window: async () => (await import("./headless/command/window-thread.ts")).serveWindow,
    checkpoints: async () => (await import("./features/checkpoints/thread/index.ts")).runJob,
    analyse: async () => (await import("./analysis/jobs.ts")).runJob,
    scene: async () => (await import("./render/job.ts")).runSceneJob,
    drawBuild: async () => (await import("./render/sheet.ts")).drawBuild,
    previewPublishing: async () => (await import("./features/live/preview.ts")).previewPublishing,
  });
}

// Launches WebKitGTK through WebKitWebDriver, on a virtual X display because it has no headless mode.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { findExecutable } from "../../../scripts/browsers.ts";
import { sendRequest, WebDriverSession } from "./webdriver.js";

const STARTUP_TIMEOUT_MS = 120_000;
/** Larger than any test's viewport. */
const SCREEN_GEOMETRY = "1920x1920x24";

const CAPABILITIES = {
  // With "eager", navigation can return before the new document exists, and the next script never completes.
  pageLoadStrategy: "normal",
  proxy: { proxyType: "direct" },
  timeouts: { script: 180_000, pageLoad: 180_000 },
};

// By default a signal ends Node without the `exit` event, which would leave the process groups running.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.once(signal, () => process.exit(128 + constants.signals[signal]));
}

/** Spawns a process group, so that `stop` also ends the browser processes that the driver spawns. */
function spawnProcessGroup(executable, args, env) {
  const child = spawn(executable, args, { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  child.stdout.resume();
  const exited = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
  const terminate = () => {
    try {
      if (child.pid) process.kill(-child.pid, "SIGTERM");
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
  };
  process.on("exit", terminate);
  return {
    stdout: child.stdout,

    /** Returns the result of `task(signal)`. Rejects, with stderr, if it fails or times out or the process exits. */
    async waitForStartup(task) {
      const controller = new AbortController();
      const timer = setTimeout(() => controller.abort(`timeout of ${STARTUP_TIMEOUT_MS} ms`), STARTUP_TIMEOUT_MS);
      void exited.then((status) => controller.abort(`exited with ${status}`));
      try {
        return await task(controller.signal);
      } catch (cause) {
        throw new Error(`${executable} failed to start: ${controller.signal.reason ?? cause}\n${stderr}`, { cause });
      } finally {
        clearTimeout(timer);
      }
    },

    async stop() {
      process.off("exit", terminate);
      terminate();
      await exited;
      // A daemon that the browser spawned can inherit these pipes, which would keep Node running.
      child.stdout.destroy();
      child.stderr.destroy();
    },
  };
}

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function createSession(driverUrl, signal) {
  const isListening = () => sendRequest("GET", `${driverUrl}/status`, undefined, signal).catch(() => false);
  while (!(await isListening())) await sleep(50, undefined, { signal });
  const body = { capabilities: { alwaysMatch: CAPABILITIES } };
  const { sessionId } = await sendRequest("POST", `${driverUrl}/session`, body, signal);
  const sessionUrl = `${driverUrl}/session/${sessionId}`;
  return new WebDriverSession(sessionUrl, await sendRequest("GET", `${sessionUrl}/window`, undefined, signal));
}

/** Returns an object with the `newPage` and `close` methods of a Puppeteer browser. */
export async function launchWebKit() {
  const xvfbPath = findExecutable(["Xvfb"], "XVFB");
  const driverPath = findExecutable(["WebKitWebDriver"], "WEBKIT_WEBDRIVER");
  await using cleanup = new AsyncDisposableStack();

  // With -displayfd, Xvfb selects a free display and prints its number once it accepts connections.
  const xvfb = spawnProcessGroup(xvfbPath, ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", SCREEN_GEOMETRY]);
  cleanup.defer(xvfb.stop);
  const [displayNumber] = await xvfb.waitForStartup((signal) => once(xvfb.stdout, "data", { signal }));

  const port = await findFreePort();
  const driver = spawnProcessGroup(driverPath, ["--host=127.0.0.1", `--port=${port}`], {
    ...process.env,
    DISPLAY: `:${parseInt(displayNumber)}`,
    // On a desktop, GTK would otherwise prefer Wayland to the virtual display, and apply the desktop's scaling.
    GDK_BACKEND: "x11",
    GDK_SCALE: "1",
    NO_AT_BRIDGE: "1",
  });
  cleanup.defer(driver.stop);
  const session = await driver.waitForStartup((signal) => createSession(`http://127.0.0.1:${port}`, signal));
  cleanup.defer(() => session.close());

  const resources = cleanup.move();
  return { newPage: () => session.newPage(), close: () => resources.disposeAsync() };
}

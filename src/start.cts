// What has to be settled before the rest loads. libuv's pool is sized on first use, and loading an ES module uses it,
// so this file is CommonJS.
import childProcess = require("node:child_process");
import fs = require("node:fs");
import os = require("node:os");

const NO_GUARDS = "--disable-wasm-trap-handler";
const WASM_PAGE_BYTES = 65_536;

/** What `ulimit -v` allows, in bytes. */
function addressSpace(): number {
  const limits = process.platform === "linux" ? fs.readFileSync("/proc/self/limits", "utf8") : "";
  return Number(/^Max address space +(\d+)/m.exec(limits)?.[1] ?? Infinity);
}

/** Runs a program of this package. */
function start(load: () => Promise<unknown>): void {
  // Each running query and each decompression holds one of libuv's threads, of which there are four by default.
  process.env.UV_THREADPOOL_SIZE ??= String(2 * os.availableParallelism() + 4);
  // Worker threads cannot change what libtensorflow reads, and its start-up notices would break --quiet.
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  if (process.execArgv.includes(NO_GUARDS)) {
    // Whoever killed the process that started this one meant both.
    process.on("disconnect", () => process.kill(process.pid, "SIGKILL")).channel?.unref();
    void load();
  } else if (addressSpace() === Infinity) void load();
  else restartWithin(addressSpace());
}

/** V8 reserves 10 GB of addresses for each WebAssembly memory, and glibc 64 MB for each thread. Only a new process can be told not to. */
function restartWithin(bytes: number): void {
  const pages = Math.min(65_536, Math.floor(bytes / 16 / WASM_PAGE_BYTES));
  const child = childProcess.spawn(
    process.execPath,
    [...process.execArgv, NO_GUARDS, `--wasm-max-mem-pages=${pages}`, ...process.argv.slice(1)],
    // A session of its own, so that Ctrl-C reaches it once, through this process. The channel tells it of our end.
    {
      env: { MALLOC_ARENA_MAX: "2", ...process.env },
      stdio: ["inherit", "inherit", "inherit", "ipc"],
      detached: true,
    },
  );
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => {
    process.exitCode = code ?? 1;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
}

export = { addressSpace, start };

import { defineConfig } from "vitest/config";

const project = (name, include, exclude = []) => ({
  test: {
    name,
    include,
    exclude: exclude.concat(process.env.TRACECAST_LEAVE_OUT ?? []),
    // A new process for each file would load and warm up DuckDB and the product again.
    isolate: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // Node loads the build itself, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
  },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: "test/support/temporary-root.js",
    projects: [
      project(
        "main",
        ["test/**/*.test.ts"],
        [
          "test/{nightly,store,workbench,alerts,prometheus,readers,methods,released,traces,native,kills,report,package,slurm}/**",
        ],
      ),
      // Many runs on one folder, which take too long for `npm test`.
      project("nightly", ["test/{nightly,store,workbench}/*.test.ts"]),
      // Warnings that learn, and alerts night by night.
      project("alerts", ["test/alerts/*.test.ts"]),
      // Needs prometheus and promtool.
      project("prometheus", ["test/prometheus/*.test.ts"]),
      // Sites' exports from `init` on, and the rules that hold across files.
      project("readers", ["test/readers/*.test.ts"]),
      // Whole trainings: that nothing leaks from after a cutoff, the outlook, and IGRU-SD's protocol.
      project("methods", ["test/methods/*.test.ts"]),
      // Opens what each release stored.
      project("released", ["test/released/*.test.ts"]),
      // Needs real traces, in the folder that TRACECAST_TRACES names.
      project("traces", ["test/traces/*.test.ts"]),
      // Kills real runs, as many times as TRACECAST_KILLS says.
      project("kills", ["test/kills/*.test.ts"]),
      // Needs Chromium.
      project("report", ["test/report/*.test.ts"]),
      // Needs the npm registry.
      project("package", ["test/package/*.test.ts"]),
      // Needs the cluster that test/slurm/with-cluster starts.
      project("slurm", ["test/slurm/*.test.ts"]),
      // Needs a working @tensorflow/tfjs-node.
      project("native", ["test/native/*.test.ts"]),
    ],
  },
});

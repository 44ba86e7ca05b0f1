#!/usr/bin/env node
// Each running query and each decompression holds one of libuv's threads, of which there are four by
// default. The pool is sized on first use, and loading an ES module uses it, so this file is CommonJS.
import os = require("node:os");

process.env.UV_THREADPOOL_SIZE ??= String(2 * os.availableParallelism() + 4);
// Worker threads cannot change what libtensorflow reads, and its start-up notices would break --quiet.
process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
void import("./main.js");

#!/usr/bin/env node
import program = require("../start.cjs");

program.start(() => import("./main.js"));

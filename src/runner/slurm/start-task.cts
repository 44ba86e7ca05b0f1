import program = require("../../start.cjs");

program.start(() => import("./task.js"));

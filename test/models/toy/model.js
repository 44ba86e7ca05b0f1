// All that a model takes: this function, and the entry below, which a real one has in `MODELS`.

import { MODELS } from "../../../dist/models/catalogue.js";
import { defineForecaster } from "../../../dist/models/forecaster.js";
import { observed } from "../../../dist/models/history.js";

const record = ({ horizon }) =>
  defineForecaster(
    ({ values }) => ({ state: { highest: Math.max(...observed(values)) }, networks: [] }),
    ({ state }) => new Float64Array(horizon).fill(state.highest),
  );

MODELS.record = { load: async () => record, isCheap: true, memberOf: ["fast"] };

import { loadWasmBackend } from "../../../src/models/network/tensorflow.js";
import { testAgreement } from "./agreement.js";

testAgreement(await loadWasmBackend());

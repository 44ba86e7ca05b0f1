import { mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Learned } from "./forecaster.js";
import { loadNetwork, saveNetwork } from "./network/network-files.js";

interface PredictorFile<About> {
  /** What the predictor was made for and with. */
  about: About;
  state: unknown;
  /** Subfolders, each holding a TensorFlow.js model. */
  networks: string[];
}

export async function savePredictor(
  folder: string,
  about: object,
  { state, networks }: Learned,
): Promise<void> {
  const file: PredictorFile<object> = {
    about,
    state,
    networks: networks.map((_, index) => `network-${index}`),
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "predictor.json"), `${JSON.stringify(file)}\n`);
  for (const [index, name] of file.networks.entries())
    await saveNetwork(networks[index]!, join(folder, name));
}

export async function loadPredictor<About>(folder: string): Promise<{ about: About; learned: Learned }> {
  const file = JSON.parse(await readFile(join(folder, "predictor.json"), "utf8")) as PredictorFile<About>;
  const networks = await Promise.all(file.networks.map((name) => loadNetwork(join(folder, name))));
  return { about: file.about, learned: { state: file.state, networks } };
}

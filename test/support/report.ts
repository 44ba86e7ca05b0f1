import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** A report's page, and each of its datasets unpacked. */
export function reportOf(out) {
  const page = readFileSync(join(out, "report.html"), "utf8");
  const packed = [...page.matchAll(/<script type="application\/gzip" id="[^"]*">([^<]*)/g)];
  return { page, datasets: packed.map(([, text]) => JSON.parse(gunzipSync(Buffer.from(text, "base64")))) };
}

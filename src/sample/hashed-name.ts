import { createHash } from "node:crypto";

/** An opaque name as the trace spells them: 32 bytes in base64. */
export function hashedName(...key: (number | string)[]): string {
  return createHash("sha256").update(key.join("/")).digest("base64");
}

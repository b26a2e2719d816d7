import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CORE = fileURLToPath(new URL("../../../packages/core/src", import.meta.url));

/** To the operations an event's type is any text, so the types are read where the events are made. */
export function eventSurface() {
  const types = readdirSync(CORE, { recursive: true })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .flatMap((file) => readFileSync(join(CORE, file), "utf8").match(/(?<=\bevent\(\s*")[^"]+/g) ?? []);
  return { entries: { type: { gives: [...new Set(types)].toSorted().map((type) => `'${type}'`) } }, types: {} };
}

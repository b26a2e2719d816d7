import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const FROZEN = fileURLToPath(new URL("frozen", import.meta.url));

export const FIRST_PLUGIN = join(FROZEN, "plugin-v1");

/** The versions that have been frozen. */
export const releases = readdirSync(FROZEN).filter((name) => /^\d/.test(name));

export const frozenFile = (release, name = "") => join(FROZEN, release, name);

export const frozenSurface = (release, name) => JSON.parse(readFileSync(frozenFile(release, `${name}.json`), "utf8"));

#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { runCached } from "./code-cache.ts";
import type { start } from "./main.ts";

const main = runCached(fileURLToPath(new URL("command.cjs", import.meta.url))) as { start: typeof start };
main.start();

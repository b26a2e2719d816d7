#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { runCached } from "./code-cache.ts";

runCached(fileURLToPath(new URL("command.cjs", import.meta.url)));

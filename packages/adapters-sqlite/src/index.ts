export { lockFile } from "./lock.ts";
export { sqliteStore } from "./store.ts";

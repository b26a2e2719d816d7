export { lockFile } from "./lock.ts";
export { sqliteStore } from "./store.ts";
export { listBackups, restoreDatabase } from "./restore.ts";

// The library: `railyard`.
export {
  type Api,
  type Call,
  type Cost,
  type DeliveryView as Delivery,
  type Diagnosis,
  type ErrorCode,
  isRefusal,
  type LogEntry,
  type OuterPorts as Ports,
  type Packet,
  type Project,
  RailyardError,
  type RailyardEvent,
  type Receipt,
  type RunView as Run,
  type Spec,
} from "@railyard/core";
export { connect, type ConnectOptions } from "@railyard/http/client";
export { createRailyard, type Railyard, type RailyardOptions } from "./railyard.ts";
export { serve, type ServeOptions } from "./serve.ts";
export { listBackups, restoreBackup } from "./backups.ts";
export { work, type WorkOptions } from "./worker.ts";

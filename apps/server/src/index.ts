// The library: `railyard`.
export {
  type Api,
  type Call,
  type Cost,
  type DeliveryView as Delivery,
  type ErrorCode,
  isRefusal,
  type LogEntry,
  type Packet,
  type Ports,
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

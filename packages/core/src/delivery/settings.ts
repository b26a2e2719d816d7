import { projectSettings } from "../settings/resolve.ts";
import type { Reader } from "../storage/store.ts";
import type { Delivery } from "./delivery.ts";

/** The operator's settings as they are now: what becomes of a delivery is not frozen at its launch. */
export const settingsFor = (
  reader: Reader,
  { projectId, flags }: { projectId: string | null } & Pick<Delivery, "flags">,
) => projectSettings(reader, projectId, flags);

import { plural } from "./plural.ts";

export const trackers = {
  issue: "Issue",
  states: {
    local: "None",
    synced: "In step",
    differs: "Differs",
    pending: "To send",
    parked: "Not sent",
    paused: "Paused",
    gone: "Gone",
    disconnected: "Not connected",
  },
  create: (tracker: string) => `Create in ${tracker}`,
  sync: "Sync now",
  linked: (count: number) => `${plural(count, "spec")} linked.`,
  synced: "Last read",
  unread: "It has not been read yet.",
  result: (added: number, changed: number) =>
    `Synced: ${plural(added, "new spec")}, ${plural(changed, "changed issue")}.`,
};

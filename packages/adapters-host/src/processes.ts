import type { Processes } from "@railyard/core";
import { helpers } from "./helpers.ts";
import { attach, record } from "./recording.ts";
import { confined, relayed } from "./sandbox/confined.ts";
import type { Machine } from "./sandbox/layout.ts";
import { terminate } from "./terminate.ts";

export function hostProcesses({ helperFolder, ...machine }: Machine & { helperFolder: string }): Processes {
  const short = helpers(helperFolder);
  return {
    ...short,
    capture: async (request) => short.capture(confined(request, machine)),
    record: async (request) => record(relayed(confined(request, machine))),
    attach,
    endStrays: (marker, since) => terminate({ marker, since: Date.parse(since) }),
  };
}

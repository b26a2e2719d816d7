import type { Processes } from "@railyard/core";
import { helpers } from "./helpers.ts";
import { attach, record } from "./recording.ts";
import { terminate } from "./terminate.ts";

export const hostProcesses = ({ helperFolder }: { helperFolder: string }): Processes => ({
  ...helpers(helperFolder),
  record,
  attach,
  endStrays: (marker, since) => terminate({ marker, since: Date.parse(since) }),
});

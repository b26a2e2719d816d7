import { autopilot } from "./autopilot.ts";
import { board, launch, spec } from "./board.ts";
import { adoption, builder } from "./builder.ts";
import { code } from "./code.ts";
import { common, cost, states, status, time } from "./common.ts";
import { bugReport, connections } from "./connections.ts";
import { imports } from "./imports.ts";
import { inbox } from "./inbox.ts";
import { constants, dryRun, editor, loops } from "./loops.ts";
import { arrangement, race, tiers } from "./race.ts";
import { agents, mcpServers, profiles } from "./profiles.ts";
import { repositories } from "./repositories.ts";
import { deliveries, diff, review } from "./review.ts";
import { log, repair, run, runs } from "./run.ts";
import { settings } from "./settings.ts";
import { palette, shell, signIn } from "./shell.ts";
import { spend } from "./spend.ts";
import { cards, explore, missions } from "./missions.ts";
import { steering } from "./steering.ts";
import { takeover, terminal } from "./terminal.ts";
import { checks, providers, setUp, welcome } from "./welcome.ts";
import { trackers } from "./trackers.ts";
import { workers } from "./workers.ts";
import { attachments, writing } from "./writing.ts";

export const en = {
  locale: "en",
  common,
  states,
  time,
  cost,
  status,
  shell,
  palette,
  signIn,
  welcome,
  builder,
  bugReport,
  connections,
  adoption,
  setUp,
  providers,
  checks,
  inbox,
  board,
  launch,
  spec,
  writing,
  attachments,
  imports,
  autopilot,
  missions,
  cards,
  explore,
  runs,
  run,
  steering,
  terminal,
  takeover,
  log,
  repair,
  race,
  tiers,
  arrangement,
  deliveries,
  review,
  diff,
  code,
  spend,
  loops,
  constants,
  editor,
  dryRun,
  profiles,
  agents,
  mcpServers,
  settings,
  repositories,
  trackers,
  workers,
};

import type { Keyring } from "../access/keyring.ts";
import type { Links } from "../access/links.ts";
import { accessUseCases } from "../access/use-cases.ts";
import { attachmentUseCases } from "../attachments/use-cases.ts";
import { builderUseCases } from "../builder/use-cases.ts";
import { autopilotUseCases } from "../autopilot/use-cases.ts";
import { codeUseCases } from "../code/use-cases.ts";
import { cleanupUseCases } from "../cleanup/use-cases.ts";
import { connectionUseCases } from "../connections/use-cases.ts";
import type { Desk } from "../delivery/desk.ts";
import { deliveryUseCases } from "../delivery/use-cases.ts";
import { diagnosticsUseCases } from "../diagnostics/use-cases.ts";
import { eventUseCases } from "../events/use-cases.ts";
import { importUseCases } from "../imports/use-cases.ts";
import { inboxUseCases } from "../inbox/use-cases.ts";
import { continueUseCases } from "../launch/continue-use-cases.ts";
import { dryRunUseCases } from "../launch/dry-run.ts";
import { loopUseCases } from "../loops/use-cases.ts";
import { launchUseCases } from "../launch/use-cases.ts";
import type { Ports } from "../ports.ts";
import { mcpServerUseCases } from "../mcp-servers/use-cases.ts";
import { cardUseCases } from "../missions/card-use-cases.ts";
import type { Conductor } from "../missions/conductor.ts";
import { followOwnLaunch } from "../missions/launches.ts";
import type { ProcessKeeper } from "../missions/processes.ts";
import { missionUseCases } from "../missions/use-cases.ts";
import { agentUseCases } from "../profiles/agent-use-cases.ts";
import { profileUseCases } from "../profiles/use-cases.ts";
import { projectUseCases } from "../projects/use-cases.ts";
import { pluginUseCases } from "../plugins/use-cases.ts";
import { costUseCases } from "../pricing/use-cases.ts";
import { providerUseCases } from "../providers/use-cases.ts";
import { railUseCases } from "../rails/use-cases.ts";
import { repairUseCases } from "../recovery/repair-use-cases.ts";
import { recoveryUseCases } from "../recovery/use-cases.ts";
import type { Workshop } from "../recovery/workshop.ts";
import { resumeUseCases } from "../runs/resume-use-cases.ts";
import { runUseCases } from "../runs/use-cases.ts";
import { settingsUseCases } from "../settings/use-cases.ts";
import { addendumUseCases } from "../specs/addendum-use-cases.ts";
import { specUseCases } from "../specs/use-cases.ts";
import { steeringUseCases } from "../steering/use-cases.ts";
import { systemUseCases } from "../system/use-cases.ts";
import { terminalUseCases } from "../terminals/use-cases.ts";
import { trackerUseCases } from "../trackers/use-cases.ts";
import { adoptionUseCases } from "../verification/adoption.ts";
import { verificationUseCases } from "../verification/use-cases.ts";
import { workerUseCases } from "../workers/use-cases.ts";
import { writingUseCases } from "../writing/use-cases.ts";
import type { operations } from "./catalog.ts";
import type { Handlers } from "./use-case.ts";

export const makeHandlers = (
  ports: Ports,
  desk: Desk,
  workshop: Workshop,
  keyring: Keyring,
  links: Links,
  conductor: Conductor,
  keeper: ProcessKeeper,
): Handlers<typeof operations> => {
  const system = systemUseCases(ports);
  const runs = runUseCases(ports, workshop);
  const resumes = resumeUseCases(ports, workshop);
  return {
    ...system,
    ...inboxUseCases(ports),
    ...accessUseCases(keyring, links),
    ...projectUseCases(ports),
    ...settingsUseCases(ports),
    ...verificationUseCases(ports),
    ...adoptionUseCases(ports),
    ...specUseCases(ports),
    ...addendumUseCases(ports),
    ...attachmentUseCases(ports),
    ...importUseCases(ports),
    ...writingUseCases(ports),
    ...builderUseCases(ports),
    ...railUseCases(ports),
    ...launchUseCases(ports, followOwnLaunch(ports)),
    ...dryRunUseCases(ports),
    ...autopilotUseCases(ports, resumes),
    ...loopUseCases(ports),
    ...runs,
    ...resumes,
    ...steeringUseCases(ports),
    ...recoveryUseCases(ports, desk),
    ...repairUseCases(ports, workshop),
    ...terminalUseCases(ports, desk, resumes),
    ...deliveryUseCases(ports, desk),
    ...continueUseCases(ports),
    ...cleanupUseCases(ports, desk),
    ...codeUseCases(ports),
    ...providerUseCases(ports),
    ...profileUseCases(ports),
    ...agentUseCases(ports),
    ...mcpServerUseCases(ports),
    ...pluginUseCases(ports),
    ...workerUseCases(ports, keyring),
    ...connectionUseCases(ports),
    ...trackerUseCases(ports),
    ...diagnosticsUseCases(ports, { ...system, ...runs }),
    ...costUseCases(ports),
    ...missionUseCases(ports, conductor),
    ...cardUseCases(ports, keeper),
    ...eventUseCases(ports),
  };
};

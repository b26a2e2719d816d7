import { accessOperations } from "../access/operations.ts";
import { attachmentOperations } from "../attachments/operations.ts";
import { builderOperations } from "../builder/operations.ts";
import { autopilotOperations } from "../autopilot/operations.ts";
import { cleanupOperations } from "../cleanup/operations.ts";
import { codeOperations } from "../code/operations.ts";
import { deliveryOperations } from "../delivery/operations.ts";
import { eventOperations } from "../events/operations.ts";
import { importOperations } from "../imports/operations.ts";
import { inboxOperations } from "../inbox/operations.ts";
import { continueOperations } from "../launch/continue-operations.ts";
import { dryRunOperations } from "../launch/dry-run-operations.ts";
import { loopOperations } from "../loops/operations.ts";
import { launchOperations } from "../launch/operations.ts";
import { mcpServerOperations } from "../mcp-servers/operations.ts";
import { cardOperations } from "../missions/card-operations.ts";
import { missionOperations } from "../missions/operations.ts";
import { agentOperations } from "../profiles/agent-operations.ts";
import { profileOperations } from "../profiles/operations.ts";
import { projectOperations } from "../projects/operations.ts";
import { connectionOperations } from "../connections/operations.ts";
import { diagnosticsOperations } from "../diagnostics/operations.ts";
import { pluginOperations } from "../plugins/operations.ts";
import { costOperations } from "../pricing/operations.ts";
import { providerOperations } from "../providers/operations.ts";
import { railOperations } from "../rails/operations.ts";
import { recoveryOperations } from "../recovery/operations.ts";
import { repairOperations } from "../recovery/repair-operations.ts";
import { runOperations } from "../runs/operations.ts";
import { resumeOperations } from "../runs/resume-operations.ts";
import { settingsOperations } from "../settings/operations.ts";
import { addendumOperations } from "../specs/addendum-operations.ts";
import { specOperations } from "../specs/operations.ts";
import { steeringOperations } from "../steering/operations.ts";
import { systemOperations } from "../system/operations.ts";
import { terminalOperations } from "../terminals/operations.ts";
import { trackerOperations } from "../trackers/operations.ts";
import { adoptionOperations } from "../verification/adoption-operations.ts";
import { verificationOperations } from "../verification/operations.ts";
import { workerOperations } from "../workers/operations.ts";
import { writingOperations } from "../writing/operations.ts";
import type { Methods } from "./operation.ts";

export const operations = {
  ...systemOperations,
  ...inboxOperations,
  ...accessOperations,
  ...projectOperations,
  ...settingsOperations,
  ...verificationOperations,
  ...adoptionOperations,
  ...specOperations,
  ...addendumOperations,
  ...attachmentOperations,
  ...importOperations,
  ...writingOperations,
  ...builderOperations,
  ...railOperations,
  ...launchOperations,
  ...dryRunOperations,
  ...autopilotOperations,
  ...loopOperations,
  ...runOperations,
  ...resumeOperations,
  ...steeringOperations,
  ...recoveryOperations,
  ...repairOperations,
  ...terminalOperations,
  ...deliveryOperations,
  ...continueOperations,
  ...cleanupOperations,
  ...codeOperations,
  ...providerOperations,
  ...profileOperations,
  ...agentOperations,
  ...mcpServerOperations,
  ...pluginOperations,
  ...workerOperations,
  ...connectionOperations,
  ...trackerOperations,
  ...diagnosticsOperations,
  ...costOperations,
  ...missionOperations,
  ...cardOperations,
  ...eventOperations,
};

export type Api = Methods<typeof operations>;

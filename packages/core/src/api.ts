// What a client needs: definitions and plain rules, safe to load in a browser.
export * from "./errors.ts";
export { type Action, actions, type Comment, type Decision, decisions, isTerminal } from "./delivery/delivery.ts";
export { describeRequest } from "./delivery/next-step.ts";
export type { ChangedFile } from "./delivery/changes.ts";
export { MAX_FILE_BYTES } from "./code/checkout.ts";
export type { ChangeView, Chapter, CodeFile, CodeMatch } from "./code/operations.ts";
export { withEndingsOf } from "./text/line-endings.ts";
export type { Packet } from "./delivery/packet-schema.ts";
export type { DeliveryView } from "./delivery/view-schema.ts";
export { parseRemote, parseServer, placeOn } from "./forges/address.ts";
export type * from "./forges/forge.ts";
export type {
  ExportedSpec,
  Importer,
  ImporterContext,
  ImportFile,
  Reading,
  Skipped,
  SpecRecord,
} from "./imports/importer.ts";
export type { ImportReport, Meanings } from "./imports/operations.ts";
export { encodeAttachments, encodeFiles, hasExtension, isPassedOver, type LocalFile } from "./imports/upload.ts";
export { jsonFile } from "./imports/json-file.ts";
export { csv, unguardCell } from "./text/csv.ts";
export { decodeText, guessedEncoding } from "./text/decode.ts";
export { keyword } from "./text/keyword.ts";
export type { InboxItem } from "./inbox/operations.ts";
export type { DryRun } from "./launch/dry-run-operations.ts";
export { type Definition, type LoopError, STEP_ID } from "./loops/definition.ts";
export type { LoopView } from "./loops/operations.ts";
export { type Api, operations } from "./operations/catalog.ts";
export { methodsOver, type Send } from "./operations/methods.ts";
export { type Caller, type Invoke, type Operation, owner, type Tier, tiers } from "./operations/operation.ts";
export { addUsage, type Billing, billingWords, tokensIn, type Usage } from "./pricing/call.ts";
export { formatCost, formatUsd, totalCost } from "./pricing/cost.ts";
export type { CostReport } from "./pricing/operations.ts";
export { groupings } from "./pricing/report.ts";
export type { ProviderView } from "./providers/operations.ts";
export { costCsv, ledgerCsv } from "./pricing/csv.ts";
export { allPages } from "./operations/pages.ts";
export { type Price, priceSchema } from "./pricing/price.ts";
export type { ErrandItem } from "./errands/operation.ts";
export type { McpServerView } from "./mcp-servers/operations.ts";
export { MAX_AGENT_CHARACTERS, readAgentFile, toAgentName } from "./profiles/agent-file.ts";
export type { CustomAgent } from "./profiles/custom-agent.ts";
export {
  type Definition as ProfileDefinition,
  NO_PROFILE,
  type Part as ProfilePart,
  type Profile,
  routingFaults,
} from "./profiles/profile.ts";
export { withValue } from "./settings/edit.ts";
export type { McpServers } from "./providers/mcp.ts";
export { type CallFailure, callFailures } from "./providers/failures.ts";
export type * from "./providers/provider.ts";
export type { Standing } from "./races/standing.ts";
export type { BoardRail } from "./rails/operations.ts";
export type { Diagnosis } from "./recovery/diagnosis-schema.ts";
export { describeRepair } from "./recovery/repair.ts";
export type { Recovery } from "./recovery/repair-operations.ts";
export { recoveryRequests } from "./recovery/request.ts";
export type * from "./runs/scheduler.ts";
export { stepQueue } from "./runs/step-queue.ts";
export { isAtRest } from "./runs/run.ts";
export type { LogEntry } from "./runs/transcripts.ts";
export type { Resumption, RunDetail, RunView, StepView } from "./runs/view-schema.ts";
export { defaultSettings, type Settings, type SettingsLayer, settingsLayerSchema } from "./settings/settings.ts";
export { commonVariables, pickVariables, type Variables } from "./settings/environment.ts";
export { type Attachment, MAX_ATTACHMENTS } from "./attachments/attachment.ts";
export { fromBase64, toBase64 } from "./attachments/base64.ts";
export { attachmentExtensions, refuseOversize } from "./attachments/file-type.ts";
export { MAX_REQUEST_CHARACTERS, type WritingView } from "./writing/writing.ts";
export { renderDesign } from "./builder/design.ts";
export type { BlueprintView } from "./builder/view-schema.ts";
export type { ChecksOffer } from "./verification/adoption-operations.ts";
export type { SpecView } from "./specs/view.ts";
export { type Advice, adviseOn } from "./specs/quality.ts";
export { sourceOfSpec } from "./specs/source.ts";
export {
  MAX_SPEC_CHARACTERS,
  priorities,
  type Spec,
  type SpecDraft,
  type SpecFilter,
  specStatuses,
  type SpecSummary,
} from "./specs/spec.ts";
export type * from "./steps/plugin-step.ts";
export { MAX_MESSAGE_CHARACTERS, type MessageView, type SteeringView } from "./steering/message.ts";
export { clip, clipStart, count, firstLine, listSome } from "./text/clip.ts";
export { jsonSchemaOf } from "./text/json-schema.ts";
export { type AutopilotView, type GraphNode, type SpecStanding, standings } from "./autopilot/view-schema.ts";
export { oneLine, plainText } from "./text/terminal.ts";
export {
  type CheckSummary,
  describeExit,
  describeTests,
  succeeded,
  summarize,
  wasEnded,
} from "./verification/command.ts";
export { type Examination, examinationNotes } from "./verification/examination.ts";
export { describeStrongRepair, tierLines } from "./verification/strong-repair.ts";
export type { Proof, Reverification } from "./verification/operations.ts";

// Only the library's users need these.
/** @public */
export type { TokenView } from "./access/token.ts";
/** @public */
export type { RailyardEvent } from "./events/event.ts";
/** @public */
export type { Call } from "./pricing/call.ts";
/** @public */
export type { Cost } from "./pricing/cost.ts";
/** @public */
export type { Project } from "./projects/project.ts";
/** @public */
export type { Receipt } from "./verification/receipt.ts";
export { type Level, levels } from "./missions/level.ts";
export { mentionOf, splitMentions } from "./missions/mentions.ts";
export { type LaunchWish, MAX_MISSION_MESSAGE_CHARACTERS, type Reference, type Sketch } from "./missions/mission.ts";
export type { EntryView, MissionView } from "./missions/view-schema.ts";
export type { ConnectionContext, Observer, OutgoingMessage, ServiceError } from "./connections/connector.ts";
export type { ConnectionKind, ConnectionView } from "./connections/operations.ts";
export type { SpecIssue } from "./trackers/operations.ts";
export type { Issue, IssueAddress, IssueStatus } from "./trackers/issue.ts";
export type { IssueEdit, IssuePage, NewIssue, Tracker, Transition } from "./trackers/tracker.ts";
export type { PluginView } from "./plugins/plugins.ts";
export type { WorkerView } from "./workers/operations.ts";
export type { Terminal } from "./terminals/operations.ts";
export { makeTypist } from "./terminals/typist.ts";

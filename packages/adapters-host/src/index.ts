export { openSpecProgram } from "./openspec.ts";
export { hostProcesses } from "./processes.ts";
export { consoleLogger, randomIds, systemClock } from "./system.ts";
export { fileTranscripts } from "./transcripts.ts";
export { hostDisk } from "./disk.ts";
export { hostPower } from "./power.ts";
export { hostSandbox } from "./sandbox/probe.ts";
export { attachmentFiles } from "./attachment-files.ts";

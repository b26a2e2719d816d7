// For tests of plugins, and of programs that embed Railyard: `railyard/testing`.
export type { ForgeStage } from "./conformance/forge-stage.ts";
export { forgeConformance } from "./conformance/forge-suite.ts";
export type { SetStage, Stage, Step } from "./conformance/harness.ts";
export { schedulerConformance } from "./conformance/scheduler-suite.ts";
export { conformance } from "./conformance/suite.ts";
export { type Script, scriptedProvider } from "./scripted.ts";

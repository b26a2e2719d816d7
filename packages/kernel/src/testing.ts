// For tests of plugins, and of programs that embed Railyard: `railyard/testing`.
export type { ForgeStage } from "./conformance/forge-stage.ts";
export { forgeConformance } from "./conformance/forge-suite.ts";
export type { ModelMove, ProviderStage, SetProviderStage } from "./conformance/harness.ts";
export { schedulerConformance } from "./conformance/scheduler-suite.ts";
export { providerConformance } from "./conformance/suite.ts";
export { type Script, scriptedProvider } from "./scripted.ts";

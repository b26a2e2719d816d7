export { type Adapters, startKernel } from "./container.ts";
export { activatePlugins, type PluginEntry } from "./plugin-host.ts";
export { scriptedPlugin } from "./scripted.ts";

export { type Adapters, fillPorts, startKernel } from "./container.ts";
export { type PluginEntry, pluginHost, type PluginHost } from "./plugin-host.ts";
export { scriptedPlugin } from "./scripted.ts";
export { blamePlugin } from "./blame.ts";

import { definePlugin, type Importer } from "railyard/plugin";

const importer: Importer = {
  id: "markdown",
  name: "Markdown",
  extensions: ["md", "markdown"],
  // A README counts only when it is chosen by itself.
  recognise: (files) =>
    files.filter(({ path }) => (files.length === 1 && !path.includes("/")) || !/(?:^|\/)readme\.\w+$/i.test(path)),
  read: async (files, context) => (await import("./read.ts")).readFolder(files, context),
  exporter: {
    makes: "folder",
    write: async (specs, context) => (await import("./write.ts")).writeFolder(specs, context),
  },
};

export const markdownPlugin = definePlugin({
  id: "import-markdown",
  apiVersion: 1,
  setup: () => ({ importers: [importer] }),
});

import { definePlugin, type Importer } from "railyard/plugin";

const importer: Importer = {
  id: "json",
  name: "Railyard JSON",
  extensions: ["json"],
  recognise: (files) => files.filter((file) => /"railyardSpecs"\s*:/.test(file.text())),
  read: async (files) => (await import("./backlog.ts")).readBacklogs(files),
  exporter: {
    makes: "file",
    holdsAttachments: true,
    write: async (specs) => [(await import("./backlog.ts")).writeBacklog(specs)],
  },
};

export const jsonPlugin = definePlugin({ id: "import-json", apiVersion: 1, setup: () => ({ importers: [importer] }) });

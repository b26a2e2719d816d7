import { definePlugin, type Importer, type ImportFile } from "railyard/plugin";

const isStore = (file: ImportFile) =>
  /(?:^|\/)local-tickets\.json$/i.test(file.path) ||
  (/"tickets"\s*:/.test(file.text()) && /"(?:schema_version|revision|next_id)"\s*:/.test(file.text()));

const importer: Importer = {
  id: "specrails",
  name: "specrails",
  extensions: ["json"],
  recognise: (files) => files.filter(isStore),
  read: async (files) => (await import("./store.ts")).readStore(files),
};

export const specrailsPlugin = definePlugin({
  id: "import-specrails",
  apiVersion: 1,
  setup: () => ({ importers: [importer] }),
});

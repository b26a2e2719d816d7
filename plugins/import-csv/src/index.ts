import { definePlugin, type Importer } from "railyard/plugin";

const importer: Importer = {
  id: "csv",
  name: "CSV",
  extensions: ["csv", "tsv", "txt"],
  // A spreadsheet saves "Unicode text" as .txt, but so does every editor.
  recognise: (files) => files.filter(({ path }) => files.length === 1 || !/\.txt$/i.test(path)),
  read: async (files) => (await import("./read.ts")).readSheets(files),
  exporter: { makes: "file", write: async (specs) => [(await import("./write.ts")).writeSheet(specs)] },
};

export const csvPlugin = definePlugin({ id: "import-csv", apiVersion: 1, setup: () => ({ importers: [importer] }) });

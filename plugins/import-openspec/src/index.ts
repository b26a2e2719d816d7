import { definePlugin, type Importer, type ImportFile } from "railyard/plugin";
import { filesByFolder } from "./folders.ts";

/** The files of each folder that has a proposal, and either lies below `changes` or has what else a change has. */
function recognise(files: ImportFile[]) {
  const paths = new Set(files.map(({ path }) => path));
  const withDeltas = new Set(files.map(({ path }) => /^(.*\/)specs\/.*spec\.md$/.exec(path)?.[1]));
  const folders = files
    .flatMap(({ path }) => /^(.*\/)proposal\.md$/.exec(path)?.[1] ?? [])
    .filter((folder) => /(?:^|\/)changes\//.test(folder) || paths.has(`${folder}tasks.md`) || withDeltas.has(folder));
  const below = filesByFolder(files);
  const own = new Set(folders.flatMap((folder) => below.get(folder) ?? []));
  return files.filter((file) => own.has(file));
}

const importer: Importer = {
  id: "openspec",
  name: "OpenSpec changes",
  extensions: ["md"],
  recognise,
  read: async (files) => (await import("./changes.ts")).readChanges(files),
};

export const openspecPlugin = definePlugin({
  id: "import-openspec",
  apiVersion: 1,
  setup: () => ({ importers: [importer] }),
});

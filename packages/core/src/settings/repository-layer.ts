import { primaryOf, type Project, type Repository } from "../projects/project.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import type { SettingsLayer } from "./settings.ts";

/** Each repository has its own. The project's are those of its primary one. */
const OWN = ["checks", "quickChecks", "setup", "teardown", "variables", "writeScope", "baseBranch"];

const pick = (layer: SettingsLayer, own: boolean): SettingsLayer =>
  Object.fromEntries(Object.entries(layer).filter(([name]) => OWN.includes(name) === own));

/** The names in a layer that hold for a whole project. */
export const sharedIn = (layer: SettingsLayer) => Object.keys(pick(layer, false));

/** What is stored for the project, as it holds in one of its repositories. */
export function layerFor(reader: Reader, project: Project, { id }: Repository): SettingsLayer {
  const shared = reader.settings.get(project.id);
  return id === primaryOf(project).id ? shared : { ...pick(shared, false), ...reader.settings.get(id) };
}

/** Stores an edit of that. */
export function saveLayer(tx: Transaction, project: Project, { id }: Repository, layer: SettingsLayer) {
  if (id === primaryOf(project).id) return tx.settings.put(project.id, layer);
  tx.settings.put(project.id, { ...pick(tx.settings.get(project.id), true), ...pick(layer, false) });
  tx.settings.put(id, pick(layer, true));
}

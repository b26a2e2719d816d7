import { refuse } from "../errors.ts";
import type { Reader } from "../storage/store.ts";
import { count } from "../text/clip.ts";
import { type Blueprint, isWritten } from "./blueprint.ts";
import { gapsIn, labelOf } from "./design.ts";
import { progressOf } from "./progress.ts";

const notYet = (message: string) => refuse("blueprint_not_ready", message);

/** The repository holds the blueprint from the moment that it is being made. */
export const refuseSettled = ({ id, folder, projectId }: Blueprint) =>
  folder === null
    ? undefined
    : refuse(
        "blueprint_settled",
        projectId === null
          ? `The project is half made in ${folder}. Finish it with \`railyard blueprint create ${id}\`.`
          : `The project has been created. Edit its blueprint in ${folder}, and its specs in the backlog.`,
      );

function refuseUnfilled({ design, turns }: Blueprint) {
  const gaps = gapsIn(design);
  if (gaps.length > 0) return notYet(`The blueprint still lacks ${gaps.join(", ")}. Go on with the interview.`);
  return turns.at(-1)?.by === "person" ? notYet("Your last message has had no answer. Try it again.") : undefined;
}

/** A later milestone is planned from the code that the one before it has left in the base. */
export function refusePlanning(reader: Reader, blueprint: Blueprint) {
  const { projectId, planned, design } = blueprint;
  if (projectId === null) return refuseSettled(blueprint) ?? refuseUnfilled(blueprint);
  if (planned >= design.milestones.length)
    return refuse("blueprint_settled", "Every milestone has its specs. Write further ones in the backlog.");
  const { total, done } = progressOf(reader, projectId, labelOf(planned));
  return done < total
    ? notYet(
        `${labelOf(planned + 1)} is planned from the code of ${labelOf(planned)}, which has ${count(total - done, "open spec")}. Merge or cancel what is open.`,
      )
    : undefined;
}

export function refuseCreation(blueprint: Blueprint) {
  if (blueprint.projectId !== null) return undefined;
  const unwritten = `The first milestone's specs are not all written. Run \`railyard blueprint specs ${blueprint.id}\`.`;
  return refuseUnfilled(blueprint) ?? (isWritten(blueprint) ? undefined : notYet(unwritten));
}

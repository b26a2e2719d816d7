import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { type Project, type Repository, repositoryCalled } from "../projects/project.ts";
import type { Variables } from "../settings/environment.ts";
import type { TravellingReceipt } from "../verification/travelling.ts";
import { joinIds } from "./ids.ts";

/** The worktrees that a published receipt's commands had side by side. Null for a receipt of one repository. */
export const layOut = Effect.fnUntraced(function* (
  { repositories }: Pick<Ports, "repositories">,
  project: Project,
  own: { repository: Repository; commit: string; receipt: TravellingReceipt },
  env: Variables,
) {
  const { together } = own.receipt;
  if (!together) return null;
  if (
    together.filter((one) => one.own).length !== 1 ||
    new Set(together.map(({ name }) => name)).size < together.length
  )
    return yield* Effect.fail(
      refuse("invalid_receipt", "The receipt's repositories do not add up. Get it again from the pull request."),
    );
  const members: { repository: Repository; onBranch: boolean; commit: string }[] = [];
  for (const { name, tree, own: isOwn } of together) {
    const repository = isOwn ? { ...own.repository, name } : repositoryCalled(project, name);
    const lacking = `The receipt holds only together with tree ${tree.slice(0, 12)} of ${name}`;
    if (!repository || (!isOwn && repository.id === own.repository.id))
      return yield* Effect.fail(
        refuse(
          "repository_not_found",
          `${lacking}. Add a clone of that with \`railyard repo add FOLDER --name ${name}\`.`,
        ),
      );
    const commit = isOwn
      ? own.commit
      : yield* promised(() =>
          repositories.history(repository, env).commit({ tree, parents: [], message: "Verify\n" }),
        ).pipe(
          Effect.mapError(() =>
            refuse("commit_not_found", `${lacking}, which ${repository.path} lacks. Fetch its pull request first.`),
          ),
        );
    members.push({ repository: { ...repository, name }, onBranch: false, commit });
  }
  return { members, base: { commit: joinIds(members.map(({ commit }) => commit)) } };
});

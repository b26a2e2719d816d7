import * as Effect from "effect/Effect";
import type { Delivery } from "../delivery/delivery.ts";
import { usesConventionalCommits } from "../delivery/names.ts";
import { saveDelivery } from "../delivery/record.ts";
import { refuse } from "../errors.ts";
import type { Loop } from "../loops/loop.ts";
import { promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Repository } from "../projects/project.ts";
import type { Base } from "../projects/repositories.ts";
import type { Configured } from "../settings/configure.ts";
import { gitVariables, type Variables } from "../settings/environment.ts";
import type { Transaction } from "../storage/store.ts";
import type { Member, Share } from "./member.ts";
import { type Configuration, joinSettings } from "./settings.ts";

/** The repositories of one run, in the project's order. Empty for a run in one. */
export type Scope = readonly {
  repository: Repository;
  /** Of work that is continued. */
  base?: { branch: string; explicit: boolean };
  /** In place of the launch's. */
  baseBranch?: string;
}[];

export interface PreparedMember extends Configuration {
  base: Base;
  conventional: boolean;
  branches: string[];
}

type Plan = Configured & { variables: string[]; needs: string[] };

/** One plan for all members, seen from `own`. */
export function joinPlans<One extends Plan>(own: One, [first, ...rest]: readonly One[]): One {
  if (!first) return own;
  const all = [first, ...rest];
  const warnings = all.flatMap(({ repository, base }) =>
    base.warnings.map(({ code, message }) => ({ code, message: `${repository.name}: ${message}` })),
  );
  return {
    ...first,
    repository: own.repository,
    base: { ...own.base, warnings },
    settings: joinSettings([first, ...rest]),
    variables: [...new Set(all.flatMap(({ variables }) => variables))],
    needs: [...new Set(all.flatMap(({ needs }) => needs))],
    usesOpenSpec: false,
  };
}

export const prepareMembers = ({ repositories }: Ports, plans: readonly Configured[], env: Variables) =>
  Effect.forEach(plans, ({ repository, base, settings, rootNames }) =>
    promised(async (): Promise<PreparedMember> => {
      const subjects = await repositories.history(repository, gitVariables(env)).subjects(base.commit);
      const branches = await repositories.branches(repository, gitVariables(env));
      return { repository, base, settings, branches, conventional: usesConventionalCommits(rootNames, subjects) };
    }),
  );

export const refuseJointly = (what: string) =>
  refuse("several_repositories_unsupported", `${what} cannot span several repositories. Launch without that.`);

export function refuseLoopJointly({ forks, steps }: Loop) {
  if (forks?.length) return refuseJointly("A race, or a loop with parallel branches,");
  return steps.some(({ kind }) => kind === "openspec") ? refuseJointly("A loop with an OpenSpec step") : undefined;
}

/** The undecided delivery of a repository whose branch this is. */
export const lowerOf = (
  undecided: readonly Delivery[],
  { repository, base }: Pick<Configured, "repository" | "base">,
) =>
  undecided.find(({ repositoryId, head }) => repositoryId === repository.id && head?.branch === base.branch)?.rootId ??
  null;

export function refuseStackedJointly(undecided: readonly Delivery[], members: readonly PreparedMember[]) {
  const member = members.find((one) => lowerOf(undecided, one) !== null);
  return (
    member &&
    refuse(
      "several_repositories_unsupported",
      `${member.base.branch} is undecided work, and a stack cannot span several repositories. Accept that first.`,
    )
  );
}

/** Gives every member a delivery like the first one's, on its rail. */
export function admitParts(tx: Transaction, { ids }: Pick<Ports, "ids">, first: Delivery, members: PreparedMember[]) {
  const jointRootIds = members.map((_, index) => (index === 0 ? first.id : ids.next("dlv")));

  return members.map((member, index) => {
    const id = jointRootIds[index] ?? first.id;
    const place = {
      repositoryId: member.repository.id,
      baseBranch: member.base.branch,
      baseCommit: member.base.commit,
    };

    return saveDelivery(tx, { ...first, ...place, id, rootId: id, jointRootIds }, first.createdAt);
  });
}

/** What a run stores and freezes of its members. Those without one of the deliveries are only read. */
export function jointOf(
  members: readonly Omit<PreparedMember, "branches">[],
  deliveries: readonly Delivery[],
  messageFor: (member: Omit<PreparedMember, "branches">) => string,
): { shares: Share[]; members: Member[] } {
  return {
    shares: members.map(({ repository: { id, name }, base, settings }) => {
      const delivery = deliveries.find(({ repositoryId }) => repositoryId === id);
      return {
        repositoryId: id,
        name,
        deliveryId: delivery?.id ?? null,
        baseBranch: delivery?.baseBranch ?? base.branch,
        hasBranch: false,
        hasChecks: settings.checks.length > 0,
      };
    }),
    members: members.map((member) => ({
      repository: member.repository,
      commitMessage: messageFor(member),
      conventional: member.conventional,
      titleTemplate: member.settings.titleTemplate,
    })),
  };
}

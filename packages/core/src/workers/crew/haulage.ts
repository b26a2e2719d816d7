import { idAt } from "../../joint/ids.ts";
import type { Attempt } from "../../runs/attempt.ts";
import { workspaceRefOf } from "../../runs/executor.ts";
import type { Job } from "../../runs/job.ts";
import { gitVariables } from "../../settings/environment.ts";
import { stepKinds } from "../../steps/registry.ts";
import { takingTurns } from "../../system/turns.ts";
import { membersOfRef } from "../../workspaces/members.ts";
import { type Furnishings, haul, type Hold, RECEIPT_REFS, refPrefixesOf } from "../freight.ts";
import type { Link } from "./link.ts";
import type { WorkerPorts } from "./ports.ts";

const RECEIVED = "refs/railyard/received/";
const MOST_HAVES = 100;

type Cargo = Pick<Job, "run" | "frozen" | "env" | "history">;

const workIn = (attempts: readonly Attempt[]) =>
  attempts.flatMap(({ snapshot, result }) => [snapshot?.tree, result?.facts?.commit?.id, result?.facts?.fork?.tree]);

/** A worktree that is there has all that its run began with, and lacks only what its parts made elsewhere. */
function wantedBy({ run, frozen, history, parts }: Job) {
  const { merge, reviewFrom, fork, brief } = frozen;
  const start = [run.baseCommit, ...(merge?.parents ?? []), reviewFrom, fork?.tree, brief.handedBack];
  const all = [
    ...(run.worktree === null ? [...start, ...workIn(history)] : []),
    ...parts.flatMap(({ attempts }) => workIn(attempts)),
  ];
  return all.filter((id) => typeof id === "string");
}

/** Moves git objects and attachments between the coordinator and this worker. It is given jobs that have been localised. */
export function makeHaulage({ freight, files, attachmentFiles, ids: names }: WorkerPorts, link: Link) {
  const inTurn = takingTurns();
  const attached = new Set<string>();
  const carry = (from: Hold, to: Hold, order: Omit<Parameters<typeof haul>[2], "crate">) =>
    haul(from, to, { ...order, crate: names.next("crate") });

  function endsOf({ run, frozen, env }: Omit<Cargo, "history">) {
    return membersOfRef(workspaceRefOf(run, frozen)).map(({ repository, branch }, index) => {
      const address = { runId: run.id, repositoryId: repository.id };
      const there: Hold = {
        pack: (request) => link.workerPack({ ...address, ...request }),
        read: (request) => link.workerRead({ ...address, ...request }),
        discard: async (request) => {
          await link.workerDiscard({ ...address, ...request });
        },
        lacks: (request) => link.workerLacks({ ...address, ...request }),
        write: async (request) => {
          await link.workerWrite({ ...address, ...request });
        },
        unpack: async (request) => {
          await link.workerUnpack({ ...address, ...request });
        },
      };
      const own = (ids: readonly string[]) => [...new Set(ids.map((id) => idAt(id, index)))];
      return { address, branch, own, there, here: freight.open(repository, gitVariables(env)) };
    });
  }

  /** Only once, because another run may be copying the file. */
  async function fetchAttachment(runId: string, attachmentId: string) {
    if (attached.has(attachmentId)) return;
    for (let offset: number | null = 0; offset !== null;) {
      const piece = await link.workerAttachment({ runId, attachmentId, offset });
      if (!piece) return;
      await files.write(attachmentFiles.pathOf(attachmentId), offset, piece.data);
      offset = piece.next as number | null;
    }
    attached.add(attachmentId);
  }

  /** Gives the clones the user's hooks and settings, as they are now. */
  async function refurnish(cargo: Omit<Cargo, "history">) {
    const all: Furnishings[] = [];
    for (const { address, here } of endsOf(cargo))
      await inTurn(address.repositoryId, async () => {
        const furnishings = await link.workerFurnishings(address);
        await here.furnish(furnishings);
        all.push(furnishings);
      });
    return all;
  }

  return {
    refurnish,

    /** Gets all that the attempt needs. */
    async fetch(job: Job) {
      const wanted = wantedBy(job);
      const isNew = job.run.worktree === null;
      const furnished = isNew || stepKinds.get(job.step.kind)?.delivers ? await refurnish(job) : [];
      const hasLargeFiles = furnished.some(({ config }) => config.some(([key]) => key.startsWith("filter.lfs.")));
      for (const { address, branch, own, here, there } of wanted.length > 0 ? endsOf(job) : [])
        await inTurn(address.repositoryId, async () => {
          // The name is the coordinator's to give, and may have been an earlier run's.
          if (isNew && branch !== null) await here.dropBranch(branch, { force: true });
          const received = Object.values(await here.refs([RECEIVED]));
          // The coordinator may have got LFS objects of theirs since they came.
          const want = own(wanted).filter((id) => (isNew && hasLargeFiles) || !received.includes(id));
          const refs = Object.fromEntries(want.map((id) => [RECEIVED + id, id]));
          if (want.length > 0) await carry(there, here, { want, refs, have: received.slice(0, MOST_HAVES) });
        });
      for (const { id } of isNew ? job.frozen.attachments : []) await inTurn(id, () => fetchAttachment(job.run.id, id));
    },

    /** Gives what sends the run's refs that the coordinator lacks, with these commits and the receipts of these trees. */
    shipper(cargo: Cargo) {
      const known = new Set(cargo.history.flatMap(({ snapshot }) => snapshot?.ref ?? []));
      const sent = new Set<string>();
      return async function ship({ commits = [], receipts = [] }: { commits?: string[]; receipts?: string[] } = {}) {
        for (const { address, own, here, there } of endsOf(cargo)) {
          const all = Object.entries(
            await here.refs([...refPrefixesOf(address.runId), ...own(receipts).map((tree) => RECEIPT_REFS + tree)]),
          );
          const keyOf = ([ref, id]: [string, string]) => `${address.repositoryId} ${ref} ${id}`;
          const fresh = all.filter((entry) => !known.has(entry[0]) && !sent.has(keyOf(entry)));
          const want = [...own(commits), ...fresh.map(([, id]) => id)];
          const have = [
            ...own([cargo.run.baseCommit]),
            ...all.filter((entry) => !fresh.includes(entry)).map(([, id]) => id),
          ];
          if (want.length > 0) await carry(here, there, { want, have, refs: Object.fromEntries(fresh) });
          for (const entry of fresh) sent.add(keyOf(entry));
        }
      };
    },
  };
}

export type Haulage = ReturnType<typeof makeHaulage>;

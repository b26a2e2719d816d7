import { refuse } from "../errors.ts";
import type { Caller } from "../operations/operation.ts";
import { type Handlers, promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { variablesOf } from "../runs/coordinator.ts";
import { workspaceRefOf } from "../runs/executor.ts";
import { gitVariables } from "../settings/environment.ts";
import { takingTurns } from "../system/turns.ts";
import { membersOfRef } from "../workspaces/members.ts";
import { fenced, ownRun } from "./credentials.ts";
import { RECEIPT_REFS, refPrefixesOf, type Storehouse } from "./freight.ts";
import type { workerProtocol } from "./protocol.ts";

type Calls = `worker${"Furnishings" | "Pack" | "Read" | "Discard" | "Lacks" | "Write" | "Unpack"}`;
type Address = Record<"session" | "runId" | "repositoryId", string>;

/** The coordinator's end of each haul. A worker reaches only the repositories of its own runs. */
export const freightUseCases = (ports: Ports): Handlers<Pick<typeof workerProtocol, Calls>> => {
  function storehouseFor(address: Address, caller: Caller) {
    const { run, frozen } = ownRun(ports, address, caller);
    const member = membersOfRef(workspaceRefOf(run, frozen)).find(
      ({ repository }) => repository.id === address.repositoryId,
    );
    if (!member) throw fenced(address.repositoryId);
    return ports.freight.open(member.repository, gitVariables(variablesOf(ports, run.id, frozen).env));
  }

  const at =
    <Input extends Address, Value>(work: (storehouse: Storehouse, input: Input) => Promise<Value>) =>
    (input: Input, caller: Caller) =>
      promised(async () => work(storehouseFor(input, caller), input));
  const nothing = () => null;

  // A proxy gives up on a large pack before git does, and the worker's repeat then waits for the first call's work.
  const inTurn = takingTurns();
  const atCrate = <Input extends Address & { crate: string }, Value>(
    work: (storehouse: Storehouse, input: Input) => Promise<Value>,
  ) => at((storehouse, input: Input) => inTurn(input.crate, () => work(storehouse, input)));

  return {
    workerFurnishings: at((storehouse) => storehouse.furnishings()),
    workerPack: atCrate((storehouse, input) => storehouse.pack(input)),
    workerRead: at((storehouse, input) => storehouse.read(input)),
    workerDiscard: atCrate((storehouse, input) => storehouse.discard(input).then(nothing)),
    workerLacks: at((storehouse, input) => storehouse.lacks(input)),
    workerWrite: atCrate((storehouse, input) => storehouse.write(input).then(nothing)),
    workerUnpack: atCrate(async (storehouse, input) => {
      const allowed = [...refPrefixesOf(input.runId), RECEIPT_REFS];
      const foreign = Object.keys(input.refs).find((ref) => !allowed.some((prefix) => ref.startsWith(prefix)));
      if (foreign)
        throw refuse("invalid_request", `${foreign} is not a ref of ${input.runId}. Send only the run's own.`);
      return storehouse.unpack(input).then(nothing);
    }),
  };
};

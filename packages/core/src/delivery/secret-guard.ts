import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { promised, transact } from "../operations/use-case.ts";
import { latestFact } from "../runs/attempt.ts";
import { addWarning } from "../runs/ledger.ts";
import { describeFindings, type SecretFinding } from "../secrets/finding.ts";
import { privateKeysIn, tokensIn } from "../secrets/formats.ts";
import { knownSecrets, mapStrings, MASK } from "../secrets/mask.ts";
import { distinct, scanCommit } from "../secrets/scan.ts";
import { count } from "../text/clip.ts";
import { digest } from "../text/digest.ts";
import type { DeliveryContext } from "./context.ts";
import { lineageRuns } from "./record.ts";
import { lowerOf, targetOf } from "./stack.ts";

/** The commits that a push of the head would send. Remote-tracking refs can be stale or forged, so the base is fetched. */
const outgoing = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { ports, history } = context;
  const { read } = ports.store;
  const delivery = context.current();
  const { commit } = yield* context.head;
  const located = yield* context.locate();
  const { branch } = targetOf(read, delivery);
  const base = located && (yield* promised((signal) => history.fetch(located.baseRemote, branch, signal)));
  const lower = lowerOf(read, delivery);
  const sent = [base, delivery.remote.commit, lower?.remote.commit].flatMap((one) => one ?? []);
  return yield* promised(() => history.contents.beyond(commit, sent));
});

const findingsIn = ({ ports, history, env, current }: DeliveryContext, commits: readonly string[]) =>
  promised(async () => {
    const { read } = ports.store;
    // A run knew values that a restart, or the removal of its worktree, has since taken away.
    const findings: SecretFinding[] = lineageRuns(read, current())
      .flatMap(({ id }) => latestFact(read.attempts.of(id), "commit")?.secrets ?? [])
      .filter(({ commit }) => commits.includes(commit));
    const known = knownSecrets(env).all();
    for (const commit of commits) findings.push(...(await scanCommit(history.contents, commit, known)));
    return distinct(findings);
  });

/** Comes before every push. An override holds for one move, so one that is repeated after a restart has none. */
export const refuseSecrets = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { allowedSecrets: allowed } = context;
  const findings = yield* findingsIn(context, yield* outgoing(context));
  if (findings.length === 0) return;
  const id = digest(findings).slice(0, 12);
  const what = `${count(findings.length, "likely credential")}: ${describeFindings(findings)}.`;
  if (allowed !== id) {
    const stale = allowed === undefined ? "" : " The override was for other findings.";
    const message = `Nothing was pushed, because that would publish ${what}${stale}`;
    return yield* Effect.fail(refuse("secret_found", message, { secrets: { id, findings } }));
  }
  const { store, clock } = context.ports;
  const { runId } = yield* context.head;
  const warning = { code: "secret_overridden", message: `A person allowed a push with ${what}` };
  const run = lineageRuns(store.read, context.current()).findLast(
    ({ purpose, status }) => purpose === "work" && status === "succeeded",
  );
  yield* transact(store, (tx) => addWarning(tx, run?.id ?? runId, warning, clock.now()));
});

/** For words that go to or come from the forge: a spec, an agent's report and a log can all quote a credential. */
export function withoutSecrets<Data>({ env }: DeliveryContext, data: Data) {
  const { mask } = knownSecrets(env);
  return mapStrings(data, (text) => {
    const values = [...privateKeysIn(text).flatMap(({ lines }) => lines), ...tokensIn(text).map(({ value }) => value)];
    return values.reduce((masked, value) => masked.replaceAll(value, MASK), mask(text));
  });
}

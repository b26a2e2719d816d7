import * as Effect from "effect/Effect";
import { findAttachments } from "../attachments/lookup.ts";
import { type Ask, prepareErrand } from "../errands/errand.ts";
import { isRefusal, messageOf, refuse } from "../errors.ts";
import { promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { CallContext, ProviderEvent } from "../providers/provider.ts";
import { adviseOn } from "../specs/quality.ts";
import { clip } from "../text/clip.ts";
import { bullets, fenced, paragraphs } from "../text/markdown.ts";
import { proseOf, readDraftBlock } from "./exploration.ts";
import { historyOf, presentMessage, presentStop, untrusted } from "./history.ts";
import { tiersAt } from "./level.ts";
import type { EntryOf, Mission, Shell, Sketch } from "./mission.ts";
import { assistantPrompt } from "./prompts/assistant.ts";
import { briefingPrompt } from "./prompts/briefing.ts";
import { draftRepairPrompt, explorerPrompt } from "./prompts/explorer.ts";

const MAX_LOGGED_CHARACTERS = 30_000;
const MAX_REPLY_CHARACTERS = 100_000;

/** What a turn is about, and how it reports. */
export interface Assignment {
  mission: Mission;
  turnId: string;
  messages: EntryOf<"message">[];
  /** With these it is a briefing. */
  stops: EntryOf<"stop">[];
  shell: Shell;
  onCall: (callId: string) => void;
  onRead(entryId: string): void;
  onToolUse(): void;
  /** Called if the provider takes messages in mid-turn. */
  onMessage: NonNullable<CallContext["onMessage"]>;
}

export interface Reply {
  text: string;
  problem?: string;
  draft?: { fields: Partial<Sketch>; ready: boolean; suggestions: string[] };
}

function promptFor({ store: { read } }: Ports, { mission, turnId, messages, stops }: Assignment) {
  const isNew = (id: string) => id === turnId || messages.some((message) => message.id === id);
  const earlier = read.missionEntries.of(mission.id).filter(({ id, state }) => !isNew(id) && state !== "queued");
  if (stops.length > 0) {
    const asked = earlier.findLast(({ kind }) => kind === "message");
    return briefingPrompt(paragraphs(...stops.map(presentStop)), asked ? fenced(clip(asked.text, 1000), "user") : "");
  }
  const chat = {
    history: historyOf(earlier),
    news: paragraphs(...messages.map((one) => presentMessage(read, mission, one))),
  };
  const { exploration, projectId, level } = mission;
  if (!exploration) return assistantPrompt({ ...chat, level, projectName: read.projects.get(projectId)?.name ?? "" });
  const { specs } = read.specs.search(projectId, { status: "open", offset: 0, limit: 50 });
  const backlog = bullets(specs.map(({ id, title }) => `#${id} ${title}`));
  const { attachmentIds: _lent, ...draft } = exploration.draft;
  const advice = draft.title ? adviseOn({ ...draft, criteria: draft.criteria.map((text) => ({ text })) }) : [];
  return explorerPrompt({
    ...chat,
    draft,
    advice: bullets(advice.map(({ message }) => message)),
    backlog: backlog && untrusted(backlog),
  });
}

/** The credential reads the level at each call, so that lowering it holds at once. */
const openTools = ({ toolbox, store }: Ports, { mission: { id, projectId }, shell }: Assignment) =>
  toolbox
    .open({
      get tiers() {
        return tiersAt(store.read.missions.get(id)?.level ?? "observe");
      },
      agent: { name: "A mission's assistant", mission: { id, projectId, shell } },
    })
    .catch((error: unknown) => {
      throw refuse("call_failed", `Railyard's tools could not be prepared, so nothing was spent: ${messageOf(error)}.`);
    });

/** A block that cannot be used gets one repair turn. The words before it are kept in any case. */
async function explored(reply: string, ask: (prompt: string) => Promise<string>): Promise<Reply> {
  const text = proseOf(reply);
  const first = readDraftBlock(reply);
  if (first.defect === undefined) return { text, draft: first };
  const repaired = await ask(draftRepairPrompt(reply, first.defect));
  const second = proseOf(repaired) === repaired.trim() ? first : readDraftBlock(repaired);
  if (second.defect === undefined) return { text, draft: second };
  return {
    text,
    problem: `The changes to the draft could not be used, even after a repair turn: ${second.defect}. Ask for them again.`,
  };
}

/** One turn of the assistant, as a reader in a scratch worktree of the base. Its files are kept under the turn's id. */
export const takeTurn = Effect.fnUntraced(function* (ports: Ports, assignment: Assignment) {
  const { mission, turnId, stops, shell } = assignment;
  const { projectId, assistant, exploration } = mission;
  const role = stops.length > 0 ? "briefing" : exploration ? "explorer" : "assistant";
  const attachments = yield* rule(() => findAttachments(ports.store.read, projectId, exploration?.draft.attachmentIds));
  const { provider, go } = yield* prepareErrand(ports, { projectId, ...assistant, ...shell, reuseFetch: true });
  if (role === "assistant" && !provider.capabilities.mcp)
    return yield* Effect.fail(
      refuse(
        "provider_unavailable",
        `The provider "${provider.id}" takes no MCP tools, and a mission works through those. Choose another provider.`,
      ),
    );

  function hear(said: ProviderEvent) {
    if (said.type === "read") assignment.onRead(said.messageId);
    if (!("text" in said)) return;
    if (said.type === "tool_use") assignment.onToolUse();
    const text = clip(
      role === "explorer" && said.type === "text" ? proseOf(said.text) : said.text,
      MAX_LOGGED_CHARACTERS,
    );
    if (text) ports.transcripts.append(turnId, { at: ports.clock.now(), stepId: role, type: said.type, text });
  }
  const onMessage = provider.capabilities.steering && role !== "briefing" ? assignment.onMessage : undefined;

  async function converse(ask: Ask): Promise<Reply> {
    const tools = role === "assistant" ? await openTools(ports, assignment) : undefined;
    const question = { role, prompt: promptFor(ports, assignment), attachments, tools, onMessage, hear };
    const text = clip((await ask(question).finally(() => tools?.close())).text.trim(), MAX_REPLY_CHARACTERS);
    if (role !== "explorer") return { text };
    return explored(text, async (prompt) => (await ask({ role, prompt })).text).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      return {
        text: proseOf(text),
        problem: `The changes to the draft needed a repair turn, which failed. ${error.message}`,
      };
    });
  }
  return yield* promised((signal) => go({ id: turnId, signal, say() {}, onEntered: assignment.onCall }, converse));
});

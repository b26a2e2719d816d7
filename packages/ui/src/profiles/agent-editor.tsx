import { readAgentFile } from "@railyard/core/api";
import { createMemo, type JSX, Show } from "solid-js";
import { stored } from "../data/stored.ts";
import { Button } from "../kit/button.tsx";
import { AreaField, Form } from "../kit/fields.tsx";
import { Cost } from "../kit/figures.tsx";
import { Markdown } from "../kit/markdown.tsx";
import { Output } from "../kit/prose.tsx";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { Assistant, type Reply } from "./assistant.tsx";
import "./profiles.css";

const words = t.agents;

/** An agent's text, beside the model that helps with it. A reply has been paid for, so it outlasts a reload. */
export function AgentEditor(props: {
  projectId: string;
  /** Tells its stored reply from other agents'. */
  storageKey: string;
  markdown: string;
  onMarkdown: (markdown: string) => void;
  onSubmit: () => void;
  above?: JSX.Element;
  below: JSX.Element;
  aside?: JSX.Element;
}) {
  const [reply, setReply] = stored<Reply | null>(`${props.storageKey}.reply`, null);
  const ignored = createMemo(() => readAgentFile(props.markdown).ignored);
  function take(markdown: string) {
    props.onMarkdown(markdown);
    setReply(null);
  }
  return (
    <div class="with-aside">
      <div class="stack">
        <Form onSubmit={props.onSubmit}>
          {props.above}
          <AreaField
            label={words.markdown}
            hint={words.markdownHint}
            class="code agent-text"
            required
            value={props.markdown}
            onValue={props.onMarkdown}
          />
          <Show when={ignored().length > 0}>
            <Note>{words.ignored(ignored())}</Note>
          </Show>
          {props.below}
        </Form>
        <Show when={reply()} keyed>
          {({ text, cost, isProposal }) => (
            <section
              class="card"
              aria-label={isProposal ? words.proposal : words.reply}
              ref={(card) => requestAnimationFrame(() => card.scrollIntoView({ block: "nearest" }))}
            >
              <div class="card-head">
                <h2>{isProposal ? words.proposal : words.reply}</h2>
                <span class="faint push">
                  <Cost of={cost} />
                </span>
              </div>
              <div class="card-body stack">
                {isProposal ? <Output text={text} /> : <Markdown text={text} />}
                <div class="row">
                  <Show when={isProposal}>
                    <Button onClick={() => take(text)}>{words.use}</Button>
                  </Show>
                  <Button kind="quiet" onClick={() => setReply(null)}>
                    {t.common.dismiss}
                  </Button>
                </div>
              </div>
            </section>
          )}
        </Show>
      </div>
      <div class="stack">
        <Assistant projectId={props.projectId} markdown={props.markdown} onReply={setReply} />
        {props.aside}
      </div>
    </div>
  );
}

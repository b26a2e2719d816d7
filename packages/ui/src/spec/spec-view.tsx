import type { SpecView as Viewed, WritingView } from "@railyard/core/api";
import { MessagesSquare } from "lucide";
import { For, Show } from "solid-js";
import { Attachments } from "../attachments/attachments.tsx";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { LinkButton } from "../kit/button.tsx";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { IssueNotes } from "../trackers/spec-issue.tsx";
import { Addenda } from "./addenda.tsx";
import { AdviceNote } from "./advice.tsx";
import { useAgentChoice } from "./agent-choice.tsx";
import { askAbout, AskModel } from "./ask-model.tsx";
import { Children } from "./children.tsx";
import { Origin } from "./origin.tsx";
import { SpecFacts } from "./spec-facts.tsx";
import { SpecText } from "./spec-text.tsx";
import { WritingCard } from "./writing-card.tsx";

/** A spec while it is not being edited by hand. */
export function SpecView(props: { spec: Viewed }) {
  const { projectId, id: specId } = props.spec;
  const choice = useAgentChoice(projectId);
  const writings = useAnswer("listWritings", () => ({ projectId, specId }));
  const again = async ({ kind, request }: WritingView) =>
    kind !== "quick" && kind !== "undo" && kind !== "issue" && askAbout(choice, specId, kind, request);
  return (
    <div class="with-aside">
      <div class="stack loose">
        <Show when={props.spec.status === "draft"}>
          <Note>{t.writing.isDraft}</Note>
        </Show>
        <IssueNotes spec={props.spec} />
        <SpecText spec={props.spec}>
          <For each={writings.value?.writings}>{(writing) => <WritingCard writing={writing} again={again} />}</For>
          <Children spec={props.spec} />
        </SpecText>
        <Attachments
          projectId={projectId}
          ids={props.spec.attachmentIds}
          onIds={(attachmentIds) => api.updateSpec({ projectId, specId, attachmentIds })}
        />
        <Addenda projectId={projectId} specId={specId} />
        <Origin projectId={projectId} specId={specId} />
      </div>
      <div class="stack loose">
        <SpecFacts spec={props.spec} />
        <AdviceNote advice={props.spec.advice} />
        <AskModel spec={props.spec} choice={choice} />
        <div class="row">
          <LinkButton icon={MessagesSquare} href={paths.explore(projectId, specId)}>
            {t.writing.continueInExplore}
          </LinkButton>
        </div>
      </div>
    </div>
  );
}

import { batch, createSignal, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { Segments } from "../kit/fields.tsx";
import { Output } from "../kit/prose.tsx";
import { Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";

type Section = keyof typeof t.run.evidence.sections;

export interface Piece {
  id: string;
  title: string;
  /** The first is shown first. */
  sections: [Section, ...Section[]];
}

/** What a check or a call printed or was given, whole, a page at a time. */
export function Evidence(props: { run: { projectId: string; runId: string }; piece: Piece; onClose: () => void }) {
  const [section, setSection] = createSignal(props.piece.sections[0]);
  const [cursors, setCursors] = createSignal<string[]>([]);
  const page = useAnswer(
    "readEvidence",
    () => ({
      projectId: props.run.projectId,
      runId: props.run.runId,
      id: props.piece.id,
      section: section(),
      cursor: cursors().at(-1),
    }),
    { keep: true },
  );
  return (
    <Dialog title={props.piece.title} onClose={props.onClose} wide>
      <div class="row wrap">
        <Segments
          label={t.run.evidence.section}
          options={props.piece.sections.map((one) => [one, t.run.evidence.sections[one]] as const)}
          value={section()}
          onValue={(next) => batch(() => [setCursors([]), setSection(next)])}
        />
        <Show when={cursors().length > 0 || page.value?.nextCursor}>
          <Button class="push" disabled={cursors().length === 0} onClick={() => setCursors(cursors().slice(0, -1))}>
            {t.run.evidence.previous}
          </Button>
          <Button
            disabled={!page.value?.nextCursor}
            onClick={() => setCursors([...cursors(), page.value?.nextCursor ?? ""])}
          >
            {t.run.evidence.next}
          </Button>
        </Show>
      </div>
      <Loaded answer={page}>
        {(found) => (
          <Show when={found().text} keyed fallback={<p class="faint">{t.run.evidence.nothing}</p>}>
            {(text) => <Output text={text} />}
          </Show>
        )}
      </Loaded>
    </Dialog>
  );
}

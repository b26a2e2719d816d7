import type { ImportReport } from "@railyard/core/api";
import { Download, FolderOpen, type IconNode, Upload } from "lucide";
import { For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { saveFile } from "../kit/download.ts";
import { Select } from "../kit/fields.tsx";
import { Prose } from "../kit/prose.tsx";
import { Failure, Loading } from "../kit/states.tsx";
import { toast } from "../kit/toast.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { Report } from "./report.tsx";
import { useImport } from "./use-import.ts";
import "./imports.css";

const words = t.imports;

function Chooser(props: { icon: IconNode; title: string; folder?: boolean; onFiles: (files: File[]) => void }) {
  let input: HTMLInputElement | undefined;
  return (
    <>
      <Button icon={props.icon} onClick={() => input?.click()}>
        {props.title}
      </Button>
      <input
        type="file"
        hidden
        multiple
        ref={(element) => (input = Object.assign(element, { webkitdirectory: props.folder ?? false }))}
        onChange={({ currentTarget }) => {
          props.onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

const Summary = (props: { report: ImportReport }) => (
  <div class="stack tight grow" role="status">
    <p class="heading">
      {(props.report.dryRun ? words.would : words.did)(props.report.imported, props.report.format.name)}
    </p>
    <p class="facts">
      <Show when={props.report.specs.length - props.report.imported}>
        {(known) => <span>{words.known(known())}</span>}
      </Show>
      <Show when={props.report.skipped.length}>{(skipped) => <span>{words.skippedCount(skipped())}</span>}</Show>
      <Show when={props.report.dryRun}>
        <span>{words.untouched}</span>
      </Show>
    </p>
  </div>
);

export default function ImportPage() {
  const project = useProject();
  const projectId = project.id();
  const formats = useAnswer("listImporters", () => ({}));
  const importers = () => formats.value?.importers ?? [];
  const state = useImport(projectId);
  const download = useAction(async (format: string) => {
    const { files, notes } = await api.exportSpecs({ projectId, format });
    for (const { name, text } of files) saveFile(name, text, "application/octet-stream");
    for (const note of notes) toast(note);
  });
  return (
    <Page title={words.title} trail={[[project.name(), paths.board(projectId)]]}>
      <div class="stack loose">
        <section class="stack">
          <h2 class="heading">{words.importTitle}</h2>
          <Prose class="soft" text={words.intro} />
          <div class="row wrap">
            <Chooser icon={Upload} title={words.chooseFiles} onFiles={state.choose} />
            <Chooser icon={FolderOpen} title={words.chooseFolder} folder onFiles={state.choose} />
            <Select
              class="fit"
              aria-label={words.format}
              value={state.format()}
              onValue={state.setFormat}
              options={[["", words.anyFormat], ...importers().map(({ id, name }) => [id, name] as const)]}
            />
          </div>
          <Show when={state.files()[0]}>
            {(first) => <p class="faint truncate">{words.chosen(first().path, state.files().length)}</p>}
          </Show>
          <Failure error={state.error()} />
          <Show when={state.report()} fallback={state.isBusy() && <Loading />}>
            {(report) => (
              <section class="card card-body stack loose" aria-label={words.preview}>
                <div class="row wrap">
                  <Summary report={report()} />
                  <Show
                    when={report().dryRun}
                    fallback={
                      <LinkButton kind="primary" href={paths.board(projectId)}>
                        {words.openBoard}
                      </LinkButton>
                    }
                  >
                    <Button
                      kind="primary"
                      disabled={report().imported === 0}
                      busy={state.isBusy()}
                      onClick={state.commit}
                    >
                      {words.import(report().imported)}
                    </Button>
                  </Show>
                </div>
                <Report report={report()} onMeaning={state.setMeaning} />
              </section>
            )}
          </Show>
        </section>
        <section class="stack">
          <h2 class="heading">{words.exportTitle}</h2>
          <Prose class="soft" text={words.exportIntro} />
          <div class="row wrap">
            <For each={importers().filter(({ exports }) => exports === "file")}>
              {({ id, name }) => (
                <Button icon={Download} onClick={() => download.run(id)}>
                  {words.exportAs(name)}
                </Button>
              )}
            </For>
          </div>
        </section>
      </div>
    </Page>
  );
}

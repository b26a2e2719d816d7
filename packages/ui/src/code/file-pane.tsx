import { useNavigate } from "@solidjs/router";
import { ArrowLeft, File, History } from "lucide";
import { onMount, Show } from "solid-js";
import { useQueryValue } from "../data/query.ts";
import { visible } from "../diff/lines.ts";
import { Badge } from "../kit/badge.tsx";
import { LinkButton } from "../kit/button.tsx";
import { Segments } from "../kit/fields.tsx";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { type FileAddress, useCodeAddress } from "./address.ts";
import { Story } from "./story.tsx";
import { Viewer } from "./viewer.tsx";

export function FilePane(props: { address: FileAddress }) {
  const { address } = props;
  const { project, href } = useCodeAddress();
  const navigate = useNavigate();
  const [view] = useQueryValue("view", ["story"]);
  const repository = () => project.repositories().find(({ id }) => id === address.repositoryId);
  const show = (next: "file" | "story") =>
    navigate(href({ repo: address.repositoryId, path: address.path, view: next === "story" ? next : undefined }));
  useCommands(() => [
    view()
      ? { title: t.code.showFile, icon: File, keys: "s", run: () => show("file") }
      : { title: t.code.showStory, icon: History, keys: "s", run: () => show("story") },
  ]);
  onMount(() => document.getElementById("content")?.scrollTo({ top: 0 }));
  return (
    <section class="stack" aria-label={address.path}>
      <div class="row wrap">
        <LinkButton class="narrow-only" kind="quiet" icon={ArrowLeft} label={t.code.backToFiles} href={href({})} />
        <Show when={project.repositories().length > 1}>
          <Badge>{repository()?.name}</Badge>
        </Show>
        <h2 class="code-path grow">{visible(address.path)}</h2>
        <Segments
          label={t.code.views}
          options={[
            ["file", t.code.file],
            ["story", t.code.story],
          ]}
          value={view() ?? "file"}
          onValue={show}
        />
      </div>
      <Show
        when={view()}
        fallback={<Viewer address={address} root={repository()?.path ?? ""} onStory={() => show("story")} />}
      >
        <Story address={address} />
      </Show>
    </section>
  );
}

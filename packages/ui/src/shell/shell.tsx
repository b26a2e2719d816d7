import { messageOf } from "@railyard/core/api";
import { useLocation, useParams } from "@solidjs/router";
import { Bug, Keyboard, LoaderCircle } from "lucide";
import { createEffect, createSignal, ErrorBoundary, Match, on, type ParentProps, Show, Switch } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { connection, stayConnected } from "../data/connection.ts";
import { useProjects } from "../data/projects.ts";
import { stored } from "../data/stored.ts";
import { notifyOf } from "../inbox/notifications.ts";
import { Button } from "../kit/button.tsx";
import { Confirmation, dropQuestion } from "../kit/confirm.tsx";
import { Modal } from "../kit/dialog.tsx";
import { Icon } from "../kit/icon.tsx";
import { Empty } from "../kit/states.tsx";
import { Toasts } from "../kit/toast.tsx";
import { TerminalDock } from "../terminal/dock.tsx";
import { t } from "../text/index.ts";
import { useAppCommands } from "./app-commands.ts";
import { listenForShortcuts, useCommands } from "./commands.ts";
import { isDrawerOpen, Page, pageTitle, setDrawerOpen } from "./page.tsx";
import { Palette, Shortcuts } from "./palette.tsx";
import { Sidebar } from "./sidebar.tsx";
import "./shell.css";

/** The project in the address, else the one that was last there, else the first. */
function useCurrentProject() {
  const params = useParams();
  const projects = useProjects();
  const [last, setLast] = stored("project", "");
  createEffect(() => params.projectId && setLast(params.projectId));
  return () => (projects.find(params.projectId) ?? projects.find(last()) ?? projects.all()[0])?.id;
}

function Crashed(props: { error: unknown }) {
  // A page's script cannot be had while the server is away, and the browser does not ask for it twice.
  createEffect(on(connection, (state) => state === "live" && location.reload(), { defer: true }));
  return (
    <Page title={t.states.crashed}>
      <Empty icon={Bug} title={t.states.crashed} text={messageOf(props.error)}>
        <Button onClick={() => location.reload()}>{t.states.reload}</Button>
      </Empty>
    </Page>
  );
}

/** What surrounds every page once the user is signed in. */
export function Shell(props: ParentProps) {
  const address = useLocation();
  const projectId = useCurrentProject();
  const inbox = useAnswer("getInbox", () => ({}));
  const waiting = () => inbox.value?.items.length ?? 0;
  const [overlay, setOverlay] = createSignal<"palette" | "shortcuts">();
  const close = () => setOverlay(undefined);
  const search = () => {
    setDrawerOpen(false);
    setOverlay("palette");
  };

  stayConnected();
  notifyOf(() => inbox.value?.items);
  listenForShortcuts();
  useCommands(() => [
    { title: t.palette.title, keys: "mod+k", keysOnly: true, run: search },
    { title: t.palette.shortcuts, icon: Keyboard, keys: "?", group: "app", run: () => setOverlay("shortcuts") },
  ]);
  useAppCommands(projectId);
  createEffect(
    on(
      () => address.pathname,
      () => {
        setDrawerOpen(false);
        dropQuestion();
      },
    ),
  );
  createEffect(() => {
    document.title = `${waiting() > 0 ? `(${waiting()}) ` : ""}${[pageTitle(), t.shell.product].filter(Boolean).join(" · ")}`;
  });

  const sidebar = () => <Sidebar projectId={projectId()} waiting={waiting()} onSearch={search} />;
  return (
    <div class="shell">
      <div class="wide-only">
        <button type="button" class="button skip" onClick={() => document.getElementById("content")?.focus()}>
          {t.shell.skip}
        </button>
        {sidebar()}
      </div>
      <main>
        <div role="status">
          <Show when={connection() === "lost"}>
            <p class="connection row" data-tone="warn">
              <Icon icon={LoaderCircle} spin />
              {t.states.reconnecting}
            </p>
          </Show>
        </div>
        <ErrorBoundary fallback={(error: unknown) => <Crashed error={error} />}>
          {props.children}
          <Show when={projectId()}>{(id) => <TerminalDock projectId={id()} />}</Show>
        </ErrorBoundary>
      </main>
      <Show when={isDrawerOpen()}>
        <Modal label={t.shell.navigation} onClose={() => setDrawerOpen(false)}>
          {sidebar()}
        </Modal>
      </Show>
      <Switch>
        <Match when={overlay() === "palette"}>
          <Palette projectId={projectId()} onClose={close} />
        </Match>
        <Match when={overlay() === "shortcuts"}>
          <Shortcuts onClose={close} />
        </Match>
      </Switch>
      <Confirmation />
      <Toasts />
    </div>
  );
}

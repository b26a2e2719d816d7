import { useLocation } from "@solidjs/router";
import { Show } from "solid-js";
import { paths } from "../data/paths.ts";
import { Tabs } from "../kit/tabs.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { ConstantList } from "./constant-list.tsx";
import { LoopList } from "./loop-list.tsx";
import "./loops.css";

const TABS = [
  { id: paths.loops, href: paths.loops, title: t.loops.title },
  { id: paths.constants, href: paths.constants, title: t.constants.title },
];

export default function LoopsPage() {
  const address = useLocation();
  const tab = () => (address.pathname === paths.constants ? paths.constants : paths.loops);
  return (
    <Page title={t.loops.title}>
      <div class="stack">
        <Tabs label={t.loops.title} tabs={TABS} current={tab()} />
        <Show when={tab() === paths.loops} fallback={<ConstantList />}>
          <LoopList />
        </Show>
      </div>
    </Page>
  );
}

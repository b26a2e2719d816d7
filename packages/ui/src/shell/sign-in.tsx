import { useLocation, useNavigate } from "@solidjs/router";
import { createEffect, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { paths } from "../data/paths.ts";
import { isSignedIn, signIn } from "../data/session.ts";
import { Output, Prose } from "../kit/prose.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";

export function SignIn() {
  const address = useLocation();
  const navigate = useNavigate();
  const enter = () => navigate(paths.inbox, { replace: true });
  const exchange = useAction(
    async (code: string) => {
      // The code leaves the address and the history at once.
      navigate(paths.signIn, { replace: true });
      await signIn(code);
    },
    { inline: true },
  );
  createEffect(() => {
    document.title = t.signIn.title;
    if (address.pathname !== paths.signIn) return;
    if (address.hash.length > 1) exchange.run(address.hash.slice(1));
    else if (isSignedIn() && !exchange.isBusy()) enter();
  });
  return (
    <main class="sign-in">
      <div class="card stack">
        <img src="/icon.svg" alt="" width="36" height="36" />
        <h1 class="title">{t.signIn.title}</h1>
        <Show
          when={!exchange.isBusy()}
          fallback={
            <p class="soft" role="status">
              {t.signIn.working}
            </p>
          }
        >
          <Failure error={exchange.error()} />
          <p class="soft">{t.signIn.how}</p>
          <Output text={t.signIn.command} />
          <Prose class="faint small" text={t.signIn.inClone} />
        </Show>
      </div>
    </main>
  );
}

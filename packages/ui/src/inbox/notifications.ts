import type { InboxItem } from "@railyard/core/api";
import { useNavigate } from "@solidjs/router";
import { createEffect, on } from "solid-js";
import { paths } from "../data/paths.ts";
import { stored } from "../data/stored.ts";
import { toast } from "../kit/toast.tsx";
import { t } from "../text/index.ts";
import { addressOf } from "./address.ts";

const MAX_AT_ONCE = 3;

const [isWanted, setWanted] = stored("notifications", false);
/** Shared, so that no tab announces what another has shown. Null until an inbox has been seen. */
const [known, setKnown] = stored<string[] | null>("inbox", null);

export const canNotify = isSecureContext && "Notification" in window;
export const isNotifying = () => isWanted() && canNotify && Notification.permission === "granted";

export async function switchNotifications() {
  if (isNotifying()) return setWanted(false);
  setWanted(false);
  const granted = (await Notification.requestPermission()) === "granted";
  setWanted(granted);
  toast(granted ? t.inbox.notifications.on : t.inbox.notifications.blocked, granted ? "good" : "bad");
}

/** Announces what is new in the inbox, unless the user is looking at Railyard. */
export function notifyOf(items: () => readonly InboxItem[] | undefined) {
  const navigate = useNavigate();
  function announce(title: string, body: string, tag: string, path: string) {
    try {
      new Notification(title, { body, tag, icon: "/icon.svg" }).addEventListener("click", () => {
        focus();
        navigate(path);
      });
    } catch {
      // A phone's browser notifies only through a service worker.
    }
  }
  createEffect(
    on(
      () => items()?.map((item) => ({ ...item })),
      (now) => {
        if (!now) return;
        const fresh = now.filter(({ id }) => known()?.includes(id) === false);
        setKnown(now.map(({ id }) => id));
        if (!isNotifying() || document.hasFocus()) return;
        if (fresh.length > MAX_AT_ONCE)
          return announce(t.inbox.notifications.several(fresh.length), "", "inbox", paths.inbox);
        for (const item of fresh) announce(t.inbox.notices[item.kind], item.title, item.id, addressOf(item));
      },
    ),
  );
}

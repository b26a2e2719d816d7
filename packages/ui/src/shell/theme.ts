import { createEffect } from "solid-js";
import { stored } from "../data/stored.ts";

export type Theme = "system" | "light" | "dark";

/** `public/theme.js` applies it before the first paint. */
export const [theme, setTheme] = stored<Theme>("theme", "system");

export const applyTheme = () => createEffect(() => (document.documentElement.dataset.theme = theme()));

export function switchTheme() {
  const isDark = theme() === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : theme() === "dark";
  setTheme(isDark ? "light" : "dark");
}

import type { ITheme } from "@xterm/xterm";

const TOKENS = {
  background: "sunken",
  foreground: "ink",
  cursor: "ink",
  cursorAccent: "sunken",
  selectionBackground: "accent",
  red: "bad",
  green: "good",
  yellow: "warn",
  blue: "accent",
  magenta: "special",
  cyan: "code-string",
  brightBlack: "ink-faint",
  brightRed: "bad",
  brightGreen: "good",
  brightYellow: "warn",
  brightBlue: "accent",
  brightMagenta: "code-keyword",
  brightCyan: "code-string",
} satisfies ITheme;

/** The tokens as the present theme has them. xterm.js takes only plain colours. */
export function coloursIn(place: HTMLElement): ITheme {
  const probe = place.appendChild(document.createElement("span"));
  const colours = Object.entries(TOKENS).map(([name, token]) => {
    probe.style.color = `var(--${token})`;
    return [name, getComputedStyle(probe).color] as const;
  });
  probe.remove();
  return Object.fromEntries(colours);
}

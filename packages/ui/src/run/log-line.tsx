import { clip, type LogEntry, plainText } from "@railyard/core/api";
import { CornerDownRight, type IconNode, Info, MessageSquare, Terminal, Wrench } from "lucide";
import { createSignal, type JSX, Show } from "solid-js";
import { Icon } from "../kit/icon.tsx";
import { formatClock } from "../text/format.ts";
import { t } from "../text/index.ts";
import { stepName } from "./live-step.ts";

const FOLDED_LINES = 6;
const FOLDED_CHARACTERS = 1500;

const ICONS: Partial<Record<LogEntry["type"], IconNode>> = {
  command: Terminal,
  text: MessageSquare,
  tool_use: Wrench,
  tool_result: CornerDownRight,
  notice: Info,
};

function marked(text: string, wanted: string) {
  const parts = text.split(new RegExp(`(${wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i"), 41);
  const rest = text.slice(parts.join("").length);
  return [parts.map((part, index) => (index % 2 === 1 ? <mark>{part}</mark> : part)), rest];
}

/** The start of a long text, or in a search the part around the first match. */
function folded(text: string, { type }: LogEntry, search: string | undefined) {
  const from = Math.max(0, text.toLowerCase().indexOf(search?.toLowerCase() ?? "") - 80);
  const lines = text.slice(from).split("\n", type === "text" && !search ? undefined : FOLDED_LINES);
  return (from > 0 ? "…" : "") + clip(lines.join("\n"), FOLDED_CHARACTERS);
}

export function LogLine(props: { entry: LogEntry; search?: string; children?: JSX.Element }) {
  const { entry } = props;
  const text = entry.type === "step" ? stepName(entry.text) : plainText(entry.text);
  const [isWhole, setWhole] = createSignal(false);
  const shown = () => (isWhole() ? text : folded(text, entry, props.search));
  const icon = ICONS[entry.type];
  return (
    <div class="log-line" data-type={entry.type} id={`line-${entry.id}`}>
      <time datetime={entry.at}>{formatClock(entry.at)}</time>
      {icon ? <Icon icon={icon} /> : <span />}
      <div>
        <span class="log-text">{props.search ? marked(shown(), props.search) : shown()}</span>
        <Show when={shown() !== text}>
          <button type="button" class="link" onClick={() => setWhole(true)}>
            {t.log.moreText}
          </button>
        </Show>
      </div>
      {props.children}
    </div>
  );
}

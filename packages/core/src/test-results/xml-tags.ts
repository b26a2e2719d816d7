export interface Tag {
  name: string;
  opens: boolean;
  closes: boolean;
  attributes: Map<string, string>;
}

/** Attributes beyond this are dropped. What makes a tag long is a failure's message. */
const LONGEST_TAG = 8000;

const PASSED_OVER = [
  ["<!--", "-->"],
  ["<![CDATA[", "]]>"],
  ["<?", "?>"],
] as const;

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

const decode = (value: string) =>
  value.replace(/&(?:(lt|gt|amp|quot|apos)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g, (whole, name?: string, digits?: string) => {
    if (name) return ENTITIES[name] ?? whole;
    const code = Number(`0${digits}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });

function parseTag(text: string, selfClosing: boolean): Tag {
  const [start = "", slash, name = ""] = /^(\/?)([^\s/]*)/.exec(text) ?? [];
  const pairs = text.slice(start.length).matchAll(/\s+([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/gy);
  const attributes = new Map([...pairs].map(([, key = "", double, single]) => [key, decode(double ?? single ?? "")]));
  return { name, opens: !slash, closes: Boolean(slash) || selfClosing, attributes };
}

/**
 * Finds the tags in XML that arrives in whole lines, and keeps none of its text. It reads no document type, so it
 * expands only the five built-in entities and character references.
 */
export function xmlTagScanner(onTag: (tag: Tag) => void) {
  let awaited: string | undefined;
  let tag: { characters: string[]; quote?: string; previous?: string } | undefined;

  function readTagCharacter(current: NonNullable<typeof tag>, character: string) {
    if (character === ">" && !current.quote) {
      tag = undefined;
      return onTag(parseTag(current.characters.join(""), current.previous === "/"));
    }
    if (character === current.quote) current.quote = undefined;
    else if (character === '"' || character === "'") current.quote ??= character;
    if (current.characters.length < LONGEST_TAG) current.characters.push(character);
    current.previous = character;
  }

  return (text: string) => {
    let at = 0;
    while (at < text.length) {
      if (tag) {
        readTagCharacter(tag, text.charAt(at++));
        continue;
      }
      const found = text.indexOf(awaited ?? "<", at);
      if (found < 0) return;
      const [start = awaited ?? "<", end] = awaited
        ? []
        : (PASSED_OVER.find(([opening]) => text.startsWith(opening, found)) ?? []);
      if (start === "<") tag = { characters: [] };
      awaited = end;
      at = found + start.length;
    }
  };
}

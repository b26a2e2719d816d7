const [MINUTE, DAY] = [60_000, 86_400_000];
const UNITS: Record<string, number> = { d: DAY, h: 60 * MINUTE, m: MINUTE, s: 1000 };
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

const LEAD = String.raw`(?:resets?|try again|retry)`;
const PART = String.raw`(\d{1,6}(?:\.\d+)?) ?(ms|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])`;
const SPAN = new RegExp(`${LEAD} (?:in|after) ((?:${PART}(?:,? (?:and )?)?)+)`, "i");
const CLOCK = new RegExp(
  String.raw`${LEAD} (?:at |on )?(?:(?<month>${MONTHS.join("|")})[a-z]* (?<day>\d\d?)(?:st|nd|rd|th)?,? (?:(?<year>\d{4}),? )?(?:at )?)?` +
    String.raw`(?<hour>\d\d?)(?=:\d\d| ?[ap]m)(?::(?<minute>\d\d))? ?(?<half>[ap]m)?(?: \(?(?<zone>UTC|GMT|[a-z]+/[\w/+-]+))?`,
  "i",
);

export interface Moment {
  /** When the call began. A time of day means its next occurrence from then. */
  startedAt: number;
  /** When the words were read. A span counts from then. */
  now: number;
  /** The program's own, for a time that names none. */
  zone?: string;
}

/** Turns an instant into what a zone's clocks show then, written as if it were UTC. */
function wallClock(timeZone: string | undefined) {
  const format = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "medium" });
  return (instant: number) => Date.parse(`${format.format(instant).replace(" ", "T")}Z`);
}

function byClock(said: Record<string, string | undefined>, { startedAt, zone }: Moment) {
  const wall = wallClock(said.zone ?? zone);
  const hour = said.half ? (Number(said.hour) % 12) + (/p/i.test(said.half) ? 12 : 0) : Number(said.hour);
  const today = new Date(wall(startedAt));
  const [year, month] = [today.getUTCFullYear(), MONTHS.indexOf(said.month?.toLowerCase() ?? "")];
  const days = [0, 1].map((later) =>
    said.day
      ? Date.UTC(said.year ? Number(said.year) : year + later, month, Number(said.day))
      : Date.UTC(year, today.getUTCMonth(), today.getUTCDate() + later),
  );
  const instants = days.map((day) => {
    const shown = day + (hour * 60 + Number(said.minute ?? 0)) * MINUTE;
    const guess = shown - (wall(shown) - shown);
    return shown - (wall(guess) - guess);
  });
  // Seconds are left out, so a time that has only just passed is not tomorrow's.
  return instants.find((instant) => instant > startedAt - MINUTE) ?? instants[0];
}

function instantIn(words: string, moment: Moment) {
  const seconds = /\|(\d{10})\b/.exec(words)?.[1];
  if (seconds) return Number(seconds) * 1000;
  const iso = new RegExp(String.raw`${LEAD} (?:at |on |after )?(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d))`, "i");
  const stamp = iso.exec(words)?.[1];
  if (stamp) return Date.parse(stamp);
  const span = SPAN.exec(words)?.[1]?.toLowerCase();
  if (span)
    return [...span.matchAll(new RegExp(PART, "g"))].reduce(
      (total, [, count, unit = ""]) => total + Number(count) * (UNITS[unit === "ms" ? unit : unit.charAt(0)] ?? 1),
      moment.now,
    );
  const clock = CLOCK.exec(words)?.groups;
  return clock && byClock(clock, moment);
}

/** When a limit ends, in ISO 8601, if its message says. */
export function resetIn(words: string, moment: Moment) {
  try {
    const instant = instantIn(words, moment);
    return instant === undefined ? undefined : new Date(instant).toISOString();
  } catch {
    // There is no such zone or date.
    return undefined;
  }
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const ISO = /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;
const NAMED_MONTH = /^(\d\d?)[/ -]([a-z]{3})[/ -](\d{4}|\d\d)(?: (\d\d?):(\d\d)(?:\s?([ap])m)?)?$/i;
const JAVASCRIPT = /^\w{3} \w{3} \d\d \d{4} \d\d:\d\d:\d\d GMT[+-]\d{4}/;

const two = (number: number | string) => String(number).padStart(2, "0");

function iso(date: string, time = "00:00", zone = "Z") {
  const [day, moment] = [new Date(`${date}T00:00Z`), new Date(`${date}T${time}${zone}`)];
  // The 30th of February would roll over.
  return Number.isNaN(moment.getTime()) || !day.toISOString().startsWith(date) ? undefined : moment.toISOString();
}

/** Only what can be read in one way: not 3/4/26. A time without a zone counts as UTC. */
export function readDate(text: string) {
  const numeric = ISO.exec(text);
  if (numeric) return iso(numeric.slice(1, 4).join("-"), numeric[4], numeric[5]);
  if (JAVASCRIPT.test(text) && !Number.isNaN(Date.parse(text))) return new Date(text).toISOString();
  const [, day = "", name = "", year = "", hour = "0", minute = "0", half] = NAMED_MONTH.exec(text) ?? [];
  const month = MONTHS.indexOf(name.toLowerCase()) + 1;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : hour;
  return month ? iso(`${year.padStart(4, "20")}-${two(month)}-${two(day)}`, `${two(hours)}:${two(minute)}`) : undefined;
}

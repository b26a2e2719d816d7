import { desk } from "./deliveries.ts";

/** A spec's text holds `RUN: line`, which its agent runs. By default it writes a file of the spec's name. */
const OBEDIENT = `eval "$(sed -n 's/^RUN: //p' | head -1)"`;

/** A project with a backlog, given as `{ name: { needs, run, … } }`. */
export async function backlog(specs, options) {
  const d = await desk(options);
  const ids = {};
  for (const [name, { needs = [], run = `echo ${name} > ${name}.txt`, ...more }] of Object.entries(specs)) {
    const draft = { title: name, description: `RUN: ${run}`, prerequisites: needs.map((one) => ids[one]), ...more };
    ids[name] = (await d.railyard.createSpec({ projectId: d.projectId, ...draft })).id;
  }
  let address;
  const pilot = {
    ids,
    async start(request = {}) {
      const agent = {
        provider: "command",
        providerOptions: { command: OBEDIENT },
        loopId: "freestyle",
        checks: ["true"],
      };
      const { projectId, autopilotId } = await d.railyard.startAutopilot({
        projectId: d.projectId,
        ...agent,
        ...request,
      });
      address = { projectId, autopilotId };
      return pilot;
    },
    call: (operation, request) => d.railyard[operation]({ ...address, ...request }),
    /** Its report, once nothing more can go on. Time passes only while it waits for nothing else. */
    async rest() {
      for (;;) {
        await d.pass(0);
        const report = await pilot.call("getAutopilot");
        const by = Object.fromEntries(report.specs.map((spec) => [spec.title, spec]));
        const standings = Object.fromEntries(report.specs.map(({ title, standing }) => [title, standing]));
        if (report.status !== "running") return { ...report, by, standings };
        await d.pass(30);
      }
    },
  };
  return { d, pilot };
}

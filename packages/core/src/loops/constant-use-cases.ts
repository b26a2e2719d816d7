import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { type Handlers, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { type Constant, fixedConstants, MAX_CONSTANTS } from "./constants.ts";
import { vocabularyOf } from "./library.ts";
import type { loopOperations } from "./operations.ts";
import { tokensIn } from "./validate.ts";

const exists = (reader: Reader, name: string) => reader.constants.all().some((constant) => constant.name === name);

const refuseFixed = (name: string) =>
  fixedConstants.has(name) ? refuse("reserved_name", `${name} is built in. Add one under another name.`) : undefined;

const refuseAbsent = (reader: Reader, name: string) =>
  refuseFixed(name) ??
  (exists(reader, name)
    ? undefined
    : refuse("constant_not_found", `There is no constant ${name}. \`railyard loops constants\` lists them.`));

export function constantUseCases(
  ports: Ports,
): Handlers<Pick<typeof loopOperations, "addConstant" | "setConstant" | "removeConstant">> {
  const { store, clock } = ports;
  const announce = (tx: Transaction, constant: string) =>
    tx.events.append(event("loop.updated", clock.now(), { projectId: null }, { constant }));

  function save(tx: Transaction, constant: Constant) {
    if (!constant.value.trim()) return refuse("missing_value", `${constant.name} needs a value. Give it one.`);
    tx.constants.put(constant);
    announce(tx, constant.name);
    return constant;
  }

  return {
    addConstant: (constant) =>
      transact(store, (tx) => {
        // A name of dots alone could not be part of a route.
        if (!/^(?!\.+$)[\w.-]{1,100}$/.test(constant.name))
          return refuse(
            "invalid_name",
            "A constant's name is up to 100 letters, digits, dots, hyphens and underscores.",
          );
        if (exists(tx, constant.name))
          return refuse("name_taken", `There is a constant ${constant.name} already. Change its value instead.`);
        if (tx.constants.all().length >= MAX_CONSTANTS)
          return refuse("invalid_request", `There are ${MAX_CONSTANTS} constants, which is the limit. Remove one.`);
        return refuseFixed(constant.name) ?? save(tx, constant);
      }),

    setConstant: (constant) => transact(store, (tx) => refuseAbsent(tx, constant.name) ?? save(tx, constant)),

    removeConstant: ({ name }) =>
      transact(store, (tx) => {
        const absent = refuseAbsent(tx, name);
        if (absent) return absent;
        const { kinds } = vocabularyOf(tx, ports);
        const user = tx.loops
          .all()
          .find(({ published }) =>
            published?.steps.some((step) => tokensIn(step, kinds).some(({ token }) => token === `const:${name}`)),
          );
        if (user)
          return refuse("constant_in_use", `The loop "${user.id}" names ${name}. Publish it without that first.`);
        tx.constants.remove(name);
        announce(tx, name);
        return { removed: name };
      }),
  };
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { operations } from "../../../packages/core/src/index.ts";
import { anyOf } from "./json-schema.ts";

const OPTIONS = {
  strict: true,
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.es2023.d.ts"],
  types: ["node"],
  typeRoots: [fileURLToPath(new URL("../../../node_modules/@types", import.meta.url))],
};

/** The OpenAPI document has all operations. These stand for the kinds of method that are derived from them. */
const SAMPLE_METHODS = ["listProjects", "getProject", "events"];
/** The ports are no part of the promise. */
const UNFROZEN = ["Ports", "adapters"];
/** A plugin writes these. That `defineProvider` gives one back does not make it something that Railyard gives. */
const WRITTEN = /^#(Plugin|Provider|Forge|PluginStep|Observer|Tracker)$/;
const WRAPPERS = ["Promise", "AsyncIterable"];

const { TypeFlags: Type, SymbolFlags: Symbols } = ts;
const KINDS = {
  string: Type.String,
  number: Type.Number,
  null: Type.Null,
  undefined: Type.Undefined,
  never: Type.Never,
};

/** `names` has the exported types, each of which is put into `types` when it is first met. */
function typeReader(checker, names, isOwn) {
  const types = {};
  const defined = (type) => anyOf([shapeOf(type)].flat().filter((one) => one !== "undefined"));
  const field = (name, type, isOptional) => (isOptional ? [`${name}?`, defined(type)] : [name, shapeOf(type)]);

  function parametersOf(signature) {
    const all = signature.parameters.flatMap((parameter) => {
      const type = checker.getTypeOfSymbol(parameter);
      const { valueDeclaration: declaration } = parameter;
      if (!declaration.dotDotDotToken) return [[type, checker.isOptionalParameter(declaration)]];
      const flags = checker.isTupleType(type) ? type.target.elementFlags : [];
      return checker.getTypeArguments(type).map((one, at) => [one, flags[at] !== ts.ElementFlags.Required]);
    });
    return Object.fromEntries(all.map(([type, isOptional], at) => field(`${at + 1}`, type, isOptional)));
  }

  function objectOf(type) {
    const [signature] = [...type.getCallSignatures(), ...type.getConstructSignatures()];
    if (signature) return { "()": parametersOf(signature), "=>": shapeOf(signature.getReturnType()) };
    const isApi = SAMPLE_METHODS.every((name) => type.getProperty(name));
    const fields = type
      .getProperties()
      .filter(
        ({ name }) => !UNFROZEN.includes(name) && !(isApi && name in operations && !SAMPLE_METHODS.includes(name)),
      )
      .map((one) => field(one.name, checker.getTypeOfSymbol(one), one.flags & Symbols.Optional));
    const others = type.getStringIndexType();
    return { ...Object.fromEntries(fields), ...(others && { "*?": shapeOf(others) }) };
  }

  function structureOf(type) {
    if (type.flags & (Type.Any | Type.Unknown | Type.Void)) return "unknown";
    if (type.flags & Type.TypeParameter) return "generic";
    if (type.isStringLiteral()) return `'${type.value}'`;
    if (type.isUnion()) {
      const all = type.types.map(shapeOf);
      const isBoolean = all.includes("true") && all.includes("false");
      return anyOf(all.map((one) => (isBoolean && (one === "true" || one === "false") ? "boolean" : one)));
    }
    if (!(type.flags & (Type.Object | Type.Intersection)))
      return Object.keys(KINDS).find((kind) => type.flags & KINDS[kind]) ?? checker.typeToString(type);
    if (checker.isArrayType(type) || checker.isTupleType(type))
      return { "[]": anyOf(checker.getTypeArguments(type).map(shapeOf)) };
    const { symbol } = type;
    if (!(symbol?.flags & (Symbols.Interface | Symbols.Class)) || symbol.declarations.some(isOwn))
      return objectOf(type);
    return WRAPPERS.includes(symbol.name)
      ? { [`<${symbol.name}>`]: shapeOf(checker.getTypeArguments(type)[0]) }
      : symbol.name;
  }

  function shapeOf(type) {
    const declared = type.objectFlags & ts.ObjectFlags.Reference && names.has(type.target) ? type.target : type;
    const name = names.get(declared);
    if (!name) return structureOf(type);
    if (!(name in types)) {
      types[name] = "unknown";
      types[name] = structureOf(declared);
    }
    return `#${name}`;
  }

  return { shapeOf, types };
}

function asGiven(shape) {
  if (shape["=>"]) return { ...shape, "=>": asGiven(shape["=>"]) };
  return typeof shape === "string" && WRITTEN.test(shape) ? shape.slice(1) : shape;
}

/** What the package in a folder exports, as the compiler reads its declarations. */
export function typeSurface(folder, options = {}) {
  const { name: packageName, exports } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const modules = Object.entries(exports)
    .filter(([, file]) => file.endsWith(".mjs"))
    .map(([path, file]) => [packageName + path.slice(1), join(folder, file.replace(/mjs$/, "d.mts"))]);
  const program = ts.createProgram(
    modules.map(([, file]) => file),
    { ...OPTIONS, ...options },
  );
  const checker = program.getTypeChecker();
  const exported = modules.flatMap(([module, file]) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).map((given) => ({
      key: `${module} ${given.name}`,
      name: given.name,
      symbol: given.flags & Symbols.Alias ? checker.getAliasedSymbol(given) : given,
    })),
  );
  const named = exported.filter(({ name, symbol }) => symbol.flags & Symbols.Type && !UNFROZEN.includes(name));
  const names = new Map(named.map(({ name, symbol }) => [checker.getDeclaredTypeOfSymbol(symbol), name]));
  const isOwn = (declaration) => declaration.getSourceFile().fileName.startsWith(join(folder, "dist/"));
  const { shapeOf, types } = typeReader(checker, names, isOwn);

  // A type is compared wherever a value leads to it, which tells who writes it and who reads it.
  const entries = Object.fromEntries(
    exported.map(({ key, symbol }) => [
      key,
      symbol.flags & Symbols.Value ? { gives: asGiven(shapeOf(checker.getTypeOfSymbol(symbol))) } : {},
    ]),
  );
  const reached = Object.keys(types);
  for (const { key, name, symbol } of named) {
    const shape = shapeOf(checker.getDeclaredTypeOfSymbol(symbol));
    if (!reached.includes(name)) entries[key].gives = shape;
  }
  return { entries, types };
}

// What a name refers to: a variable, a function, or a class, enum or namespace whose members are found by name in turn.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import type { Procedure } from "../procedure.ts";
import { hasModifier, isAmbient, isConst, isStatic } from "../source/names.ts";
import { containerOf, isGlobal, scopesOf } from "../source/scopes.ts";
import { type Static, atomsOf, typeOf } from "../types/atoms.ts";
import { type Bindings, type Form, NO_BINDINGS, UNKNOWN, numberForm } from "../types/forms.ts";
import { heldAs, isNumberType } from "../types/numbers.ts";
import { type Reference, UNDEFINED_VALUE, type Value } from "../value.ts";
import { staticFunction } from "./closures.ts";
import { functionAtom } from "./copies.ts";
import { nativeNameOf } from "./declared-names.ts";
import { invoke } from "./invoke.ts";
import { fromNative, toNative } from "./native-values.ts";
import { constantValue, numberValue } from "./numbers.ts";
import { tokenOf } from "./tests.ts";
import { stringConstant } from "./text.ts";
import { readVariable, variableFor, writeVariable } from "./variables.ts";

const HOST_CONSTANTS: Record<string, object> = { Math, Number };

export function staticValue(body: Body, atom: Static): Value {
  return { type: typeOf(atom), code: tokenOf(body, atom), isStable: true, isStatic: true };
}

export function staticFor(body: Body, symbol: ts.Symbol): Value {
  const declaration = symbol.declarations?.find(ts.isClassLike);
  const name = declaration
    ? body.checked.nameOfClass(declaration)
    : ts.isSourceFile(symbol.declarations![0])
      ? "module"
      : symbol.name;
  return staticValue(
    body,
    body.world.memo(declaration ?? symbol, "static", (): Static => ({
      kind: "static",
      name,
      symbol,
      properties: new Map(),
    })),
  );
}

export function classValue(body: Body, declaration: ts.ClassLikeDeclaration): Value {
  if (body.world.classes.isMadeAtRunTime(declaration)) return readVariable(body, variableFor(body, declaration));
  const type = body.checked.typeAt(declaration);
  return staticFor(body, type.getSymbol()!);
}

/** One of JavaScript's or AssemblyScript's globals, or a member of one. */
export function globalValue(body: Body, path: string): Value {
  if (path === "undefined") return UNDEFINED_VALUE;
  const [owner, member] = path.split(".");
  const constant: unknown = member ? Reflect.get(HOST_CONSTANTS[owner] ?? {}, member) : { NaN, Infinity }[path];
  if (typeof constant === "number")
    return {
      ...constantValue(constant, Math.abs(constant) < 4 && Math.abs(constant) > 0.1 ? "fraction" : "f64"),
      isTyped: true,
    };
  const declaration = body.checked.standardSymbol(path)?.valueDeclaration;
  const form =
    declaration &&
    (ts.isVariableDeclaration(declaration) ||
      ts.isPropertyDeclaration(declaration) ||
      ts.isPropertySignature(declaration))
      ? globalForm(body, path, declaration.type)
      : undefined;
  if (form && /^(number|boolean|string)$/.test(form.kind)) {
    const { type } = fromNative(body, path, form);
    return {
      type,
      code: form.kind === "number" ? `(<${heldAs(form.storage)}><${form.storage}>${path})` : path,
      isStable: true,
      isStatic: true,
    };
  }
  return staticValue(
    body,
    body.world.memo("global", path, (): Static => ({
      kind: "static",
      name: member ?? path,
      path,
      properties: new Map(),
    })),
  );
}

/** `Mathf` is an `IMath<f32>`, and its members are declared there. */
export function globalBindings(body: Body, path: string): Bindings {
  const [owner] = path.split(".");
  return body.world.memo("global bindings", owner, () => {
    const form = numberForm(owner.endsWith("f") ? "f32" : "f64");
    const parameters = ["IMath", "INativeMath"].flatMap(
      (name) => body.checked.standardInterface(name)?.typeParameters ?? [],
    );
    return owner.includes("Math") ? new Map(parameters.map((parameter) => [parameter, { form }])) : NO_BINDINGS;
  });
}

function globalForm(body: Body, path: string, node: ts.TypeNode | undefined): Form | undefined {
  const owner = path.split(".")[0].toLowerCase();
  // `I32.MAX_VALUE` and its like are declared once for all sizes.
  return path.includes(".") && isNumberType(owner)
    ? numberForm(owner)
    : body.world.forms.read(node, globalBindings(body, path));
}

function isVariable(declaration: ts.Node): boolean {
  const kinds = [
    ts.isVariableDeclaration,
    ts.isParameter,
    ts.isBindingElement,
    ts.isPropertyDeclaration,
    ts.isExportAssignment,
    ts.isEnumMember,
  ];
  return kinds.some((is) => is(declaration));
}

function nativeReference(body: Body, declarations: readonly ts.Declaration[]): Reference {
  const declaration = (declarations.find(ts.isGetAccessor) ?? declarations.find(isVariable)!) as ts.VariableDeclaration;
  const { forms } = body.world;
  const form =
    forms.read(declaration.type, NO_BINDINGS) ??
    (declaration.initializer && forms.ofInitializer(declaration.initializer)) ??
    (ts.isEnumMember(declaration) ? numberForm("i32") : UNKNOWN);
  const name = nativeNameOf(body, declaration);
  const isFixed = isConst(declaration) || hasModifier(declaration, ts.ModifierFlags.Readonly);
  const get = (): Value => {
    const { type, code } = fromNative(body, name, form);
    // Its type may be asc's guess, or that of the place where it is used.
    const exact = !declaration.type && form.kind === "number" ? `(<${body.layout.ofForm(form).type}>${code})` : code;
    return { type, code: exact, form, isStable: isFixed };
  };
  return { form, get, set: (value) => body.emit(`${name} = ${toNative(body, value, form)}`) };
}

/** `owner` is the class that a static member is reached through. */
export function referenceTo(body: Body, declarations: readonly ts.Declaration[], owner?: Value): Reference {
  const [first] = declarations;
  if (body.checked.isNative(first) || isAmbient(first)) return nativeReference(body, declarations);
  if (ts.isAccessor(first)) {
    const copyOf = (node: ts.AccessorDeclaration | undefined): Procedure | undefined =>
      node && functionAtom(body.world, node).copies.get(undefined)!;
    const [getter, setter] = [copyOf(declarations.find(ts.isGetAccessor)), copyOf(declarations.find(ts.isSetAccessor))];
    return {
      form: setter?.inputs[0].form,
      get: () => (getter ? invoke(body, getter, [], { self: owner }) : UNDEFINED_VALUE),
      set: (value) => body.discard(invoke(body, setter!, [value], { self: owner })),
    };
  }
  const variable = variableFor(body, first);
  return {
    form: variable.place.form,
    get: () => readVariable(body, variable),
    set: (value) => writeVariable(body, variable, value),
  };
}

function functionValue(
  body: Body,
  declaration: ts.FunctionDeclaration | ts.FunctionExpression | ts.MethodDeclaration,
): Value {
  if (ts.isMethodDeclaration(declaration) || (ts.isFunctionDeclaration(declaration) && isGlobal(declaration)))
    return staticFunction(functionAtom(body.world, declaration));
  if (!ts.isFunctionDeclaration(declaration) || !scopesOf(body.checked, declaration).isStaticFunction(declaration))
    return readVariable(body, variableFor(body, declaration));
  let parent = body.procedure;
  while (parent.parent && parent.node !== containerOf(declaration)) parent = parent.parent;
  return staticFunction(
    functionAtom(body.world, declaration, parent.node === containerOf(declaration) ? { parent } : {}),
  );
}

export function valueOfDeclarations(
  body: Body,
  symbol: ts.Symbol | undefined,
  declarations: readonly ts.Declaration[],
  owner?: Value,
): Value {
  const { checked } = body;
  const declaration =
    declarations.find((each) => ts.isFunctionLike(each) && "body" in each && each.body) ??
    declarations.find(isVariable) ??
    declarations[0];
  const constant = ts.isEnumMember(declaration) ? checked.checker.getConstantValue(declaration) : undefined;
  if (typeof constant === "string") return stringConstant(body, constant);
  if (constant !== undefined)
    return {
      ...constantValue(constant, constant === (constant | 0) ? "i32" : undefined),
      isTyped: constant === (constant | 0),
    };
  if (ts.isAccessor(declaration)) return referenceTo(body, declarations, owner).get();
  const isOwn = !checked.isNative(declaration) && !isAmbient(declaration);
  if (
    isOwn &&
    (ts.isFunctionDeclaration(declaration) ||
      ts.isFunctionExpression(declaration) ||
      ts.isMethodDeclaration(declaration))
  )
    return functionValue(body, declaration);
  const made = declarations.find((each) => ts.isClassLike(each) && body.world.classes.isMadeAtRunTime(each));
  if (made) return classValue(body, made as ts.ClassLikeDeclaration);
  if (!isVariable(declaration))
    return staticFor(body, symbol ?? checked.symbolAt((declaration as ts.NamedDeclaration).name!)!);
  if (isOwn && !isGlobal(declaration) && scopesOf(checked, declaration).namesStaticFunction(declaration)) {
    const variable = variableFor(body, declaration);
    const [atom] = atomsOf(body.read(variable.place), "function");
    return atom ? { ...staticFunction(atom), form: variable.place.form } : body.deadEnd();
  }
  return referenceTo(body, [declaration]).get();
}

export function valueOfSymbol(body: Body, symbol: ts.Symbol): Value {
  const declarations = symbol.declarations ?? [];
  if (declarations.length === 0 || body.checked.isAmbientGlobal(declarations[0])) return globalValue(body, symbol.name);
  const exported = declarations.find(ts.isExportAssignment)?.expression;
  return exported && ts.isClassExpression(exported)
    ? classValue(body, exported)
    : valueOfDeclarations(body, symbol, declarations);
}

/** The declarations of a member of a class, an enum, a namespace or a module. */
export function staticMember(
  body: Body,
  { symbol }: Static,
  name: string,
): { symbol?: ts.Symbol; declarations: ts.Declaration[] } | undefined {
  const { classes, checked } = body.world;
  for (let owner = symbol?.declarations?.find(ts.isClassLike); owner; owner = classes.baseDeclaration(owner)) {
    const declarations = classes.ownMembers(owner, true).get(name);
    if (declarations?.every(isStatic)) return { declarations };
  }
  const member = symbol && checked.resolved(checked.checker.getTypeOfSymbol(symbol).getProperty(name));
  return member?.declarations && !checked.isAmbientGlobal(member.declarations[0])
    ? { symbol: member, declarations: member.declarations }
    : undefined;
}

/** What a namespace or a module exports, apart from types. */
export function exportedNames({ checked }: Body, { symbol }: Static): string[] {
  if (!symbol || !(symbol.flags & ts.SymbolFlags.ValueModule) || symbol.flags & ts.SymbolFlags.Class) return [];
  return checked.checker
    .getTypeOfSymbol(symbol)
    .getProperties()
    .map(({ name }) => name);
}

export function staticFieldsOf({ world, checked }: Body, { symbol }: Static): string[] {
  const declaration = symbol?.declarations?.find(ts.isClassLike);
  if (!declaration || !checked.isGame(declaration)) return [];
  return [...world.classes.ownMembers(declaration, true)]
    .filter(([, [node]]) => ts.isPropertyDeclaration(node) && node.initializer)
    .map(([key]) => key);
}

/** An enum's keys, as JavaScript lists them: the numbers, which give names, and then the names. */
export function enumEntries(body: Body, { symbol }: Static): Map<string, Value> {
  const members = (symbol?.declarations ?? []).filter(ts.isEnumDeclaration).flatMap((each) => [...each.members]);
  const named = members.map((member): [string, Value] => [
    (member.name as ts.Identifier).text,
    valueOfDeclarations(body, undefined, [member]),
  ]);
  const numbered = named.flatMap(([name, { constant }]) =>
    typeof constant === "number" ? [[String(constant), stringConstant(body, name, true)] as const] : [],
  );
  return new Map(Object.entries(Object.fromEntries([...numbered, ...named])));
}

export function readStatic(body: Body, receiver: Value, name: string): Value | undefined {
  const [atom] = atomsOf(receiver.type, "static");
  body.discard(receiver);
  if (atom.path !== undefined)
    return name === "name" ? stringConstant(body, atom.name) : globalValue(body, `${atom.path}.${name}`);
  const member = staticMember(body, atom, name);
  if (member) return valueOfDeclarations(body, member.symbol, member.declarations, staticValue(body, atom));
  const called = name === "index" ? atom.symbol!.declarations?.find(ts.isFunctionDeclaration) : undefined;
  if (called) return numberValue("u32", `${nativeNameOf(body, called)}.index`);
  return name === "name" && body.world.classes.classIn(atom)
    ? stringConstant(body, atom.name)
    : enumEntries(body, atom).get(name);
}

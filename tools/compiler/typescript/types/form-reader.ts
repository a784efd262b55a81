import ts from "../../../system/typescript.cts";
import type { Checked } from "../checking/checked.ts";
import { hasDecorator, propertyName } from "../source/names.ts";
import {
  type Binding,
  type Bindings,
  type Form,
  NO_BINDINGS,
  type ObjectForm,
  UNKNOWN,
  describeForm,
  elementForm,
  idOf,
  membersOf,
  numberForm,
  orUndefined,
  propertyForm,
  soleMember,
  summaryOf,
  unionForm,
} from "./forms.ts";
import { isNumberType, kindOfConstant } from "./numbers.ts";

const { SyntaxKind } = ts;

const KEYWORDS = new Map<ts.SyntaxKind, Form>([
  [SyntaxKind.NumberKeyword, numberForm("f64")],
  [SyntaxKind.StringKeyword, { kind: "string" }],
  [SyntaxKind.TemplateLiteralType, { kind: "string" }],
  [SyntaxKind.BooleanKeyword, { kind: "boolean" }],
  [SyntaxKind.VoidKeyword, { kind: "void" }],
  [SyntaxKind.UndefinedKeyword, { kind: "undefined" }],
]);

/** JavaScript's interfaces that stand for a class of another name. */
const CLASS_NAMES = new Map([
  ["ReadonlyArray", "Array"],
  ["ReadonlyMap", "Map"],
  ["WeakMap", "Map"],
  ["ReadonlySet", "Set"],
  ["WeakSet", "Set"],
  ["Promise", "Future"],
  ["PromiseLike", "Future"],
  ["Generator", "Coroutine"],
  ["AsyncGenerator", "AsyncCoroutine"],
]);
const ANY_CONTAINER = /^(ArrayLike|(Async)?(Iterable|Iterator|IterableIterator))$/;

function isAssetClass(form: Form | undefined): boolean {
  return form?.kind === "class" && !!form.declaration && hasDecorator(form.declaration, "unmanaged");
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

function literalForm({ literal }: ts.LiteralTypeNode): Form {
  if (literal.kind === SyntaxKind.NullKeyword) return { kind: "null" };
  if (ts.isStringLiteralLike(literal)) return { kind: "string", literal: literal.text };
  if (literal.kind === SyntaxKind.TrueKeyword || literal.kind === SyntaxKind.FalseKeyword)
    return { kind: "boolean", literal: literal.kind === SyntaxKind.TrueKeyword };
  const value = Number(literal.getText().replaceAll("_", ""));
  return { kind: "number", storage: value === (value | 0) ? "whole" : "f64", literal: value };
}

/** Reads type annotations as forms. */
export class FormReader {
  private readonly cache = new WeakMap<Bindings, Map<ts.Node, Form>>();

  constructor(private readonly checked: Checked) {}

  read(node: ts.TypeNode | undefined, bindings: Bindings): Form | undefined {
    if (!node) return undefined;
    let forms = this.cache.get(bindings);
    if (!forms) this.cache.set(bindings, (forms = new Map()));
    if (!forms.has(node)) {
      // An alias may lead back to itself.
      forms.set(node, UNKNOWN);
      forms.set(node, this.convert(node, bindings));
    }
    return forms.get(node);
  }

  /** Of a variable, field or parameter, which may be optional. */
  declared(declaration: ts.Node, bindings: Bindings): Form | undefined {
    const { type, questionToken } = declaration as Partial<ts.ParameterDeclaration>;
    const form = this.read(type, bindings);
    return form && questionToken ? orUndefined(form) : form;
  }

  /** Of an object of a class, by the name of the standard library's or the language runtime's. */
  builtIn(name: string, args: Form[]): Form {
    return { kind: "class", declaration: this.checked.builtInClass(name), args: () => args };
  }

  signature(node: ts.SignatureDeclaration, bindings: Bindings): Form & { kind: "function" } {
    const parameters = node.parameters.filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this");
    return {
      kind: "function",
      id: this.idWithin(node, bindings),
      parameters: once(() =>
        parameters.flatMap((each) => {
          const form = this.declared(each, bindings) ?? UNKNOWN;
          if (!each.dotDotDotToken) return [form];
          const [list, ...others] = membersOf(form);
          return list?.kind === "tuple" && others.length === 0 ? list.elements() : [UNKNOWN];
        }),
      ),
      result: () => this.read(node.type, bindings) ?? UNKNOWN,
    };
  }

  /** For the few types that the checker knows in full: those with no number in them. */
  ofChecked(type: ts.Type, bindings: Bindings): Form | undefined {
    if (type.flags & ts.TypeFlags.StringLike) return { kind: "string" };
    if (type.flags & ts.TypeFlags.BooleanLike) return { kind: "boolean" };
    const declaration = type.getSymbol()?.declarations?.[0];
    if (type.flags & ts.TypeFlags.TypeParameter) return declaration && this.parameter(declaration, bindings);
    if (!declaration || !ts.isClassLike(declaration) || declaration.typeParameters) return undefined;
    return type.isClass() ? { kind: "class", declaration, args: () => [] } : undefined;
  }

  /** Of a variable in plain AssemblyScript that has no annotation. */
  ofInitializer(node: ts.Expression): Form | undefined {
    if (ts.isParenthesizedExpression(node)) return this.ofInitializer(node.expression);
    if (ts.isAssertionExpression(node)) return this.read(node.type, NO_BINDINGS);
    if (ts.isNewExpression(node)) return this.named(node.expression, node.typeArguments, NO_BINDINGS);
    if (ts.isNumericLiteral(node)) {
      const kind = kindOfConstant(Number(node.text));
      return numberForm(
        /^\d*\./.test(node.getText()) ? "f64" : kind === "f64" ? "i64" : kind === "unsigned" ? "u32" : "i32",
      );
    }
    if (ts.isArrayLiteralExpression(node) && node.elements.length > 0)
      return this.builtIn("Array", [this.ofInitializer(node.elements[0]) ?? UNKNOWN]);
    const type = this.checked.typeAt(node);
    if (!(type.flags & ts.TypeFlags.NumberLike)) return this.ofChecked(type, NO_BINDINGS);
    const signature = ts.isCallExpression(node) ? this.checked.checker.getResolvedSignature(node) : undefined;
    const result = this.read(signature?.getDeclaration()?.type, NO_BINDINGS);
    return summaryOf(result).number ? result : numberForm("i32");
  }

  private idWithin(node: ts.Node, bindings: Bindings): string {
    const described = [...bindings.values()].map((binding) => describeForm({ kind: "parameter", binding }, 3));
    return `${idOf(node)}{${described.join()}}`;
  }

  private convert(node: ts.TypeNode, bindings: Bindings): Form {
    const read = (inner: ts.TypeNode): Form => this.read(inner, bindings)!;
    const keyword = KEYWORDS.get(node.kind);
    if (keyword) return keyword;
    if (ts.isLiteralTypeNode(node)) return literalForm(node);
    if (ts.isParenthesizedTypeNode(node)) return read(node.type);
    if (ts.isNamedTupleMember(node)) return node.dotDotDotToken ? UNKNOWN : this.declared(node, bindings)!;
    if (ts.isOptionalTypeNode(node)) return orUndefined(read(node.type));
    if (ts.isTypeOperatorNode(node)) return node.operator === SyntaxKind.ReadonlyKeyword ? read(node.type) : UNKNOWN;
    if (ts.isTypePredicateNode(node)) return { kind: node.assertsModifier ? "void" : "boolean" };
    if (ts.isUnionTypeNode(node)) return unionForm(node.types.map(read));
    if (ts.isIntersectionTypeNode(node)) return this.intersection(node.types.map(read));
    if (ts.isFunctionTypeNode(node)) return this.signature(node, bindings);
    if (ts.isTypeLiteralNode(node)) return this.object(node, [node], bindings);
    if (ts.isMappedTypeNode(node)) return this.mapped(node, bindings);
    if (ts.isIndexedAccessTypeNode(node)) return this.indexed(read(node.objectType), read(node.indexType));
    if (ts.isTypeReferenceNode(node)) return this.named(node.typeName, node.typeArguments, bindings);
    if (ts.isExpressionWithTypeArguments(node)) return this.named(node.expression, node.typeArguments, bindings);
    if (ts.isArrayTypeNode(node)) {
      return { kind: "class", declaration: this.checked.builtInClass("Array"), args: () => [read(node.elementType)] };
    }
    if (ts.isTupleTypeNode(node)) {
      const rest = node.elements.findIndex(
        (each) => ts.isRestTypeNode(each) || ("dotDotDotToken" in each && each.dotDotDotToken),
      );
      return { kind: "tuple", elements: once(() => node.elements.slice(0, rest < 0 ? undefined : rest).map(read)) };
    }
    const queried = ts.isTypeQueryNode(node) ? this.checked.symbolAt(node.exprName)?.valueDeclaration : undefined;
    return (queried && this.ofQueried(queried, bindings)) || UNKNOWN;
  }

  /** `typeof name`. Overloads have no one signature. */
  private ofQueried(declaration: ts.Declaration, bindings: Bindings): Form | undefined {
    const variable = ts.isVariableDeclaration(declaration) ? declaration : undefined;
    if (variable?.type) return this.declared(variable, bindings);
    const value = variable?.initializer ?? declaration;
    return ts.isFunctionLike(value) && "body" in value && value.body ? this.signature(value, bindings) : undefined;
  }

  private parameter(declaration: ts.Node, bindings: Bindings): Form | undefined {
    const binding = bindings.get(declaration);
    return binding?.places ? { kind: "parameter", binding } : binding?.form;
  }

  private named(name: ts.Node, typeArguments: readonly ts.TypeNode[] | undefined, bindings: Bindings): Form {
    const symbol = this.checked.symbolAt(name);
    const declarations = symbol?.declarations ?? [];
    if (!symbol || declarations.length === 0) return UNKNOWN;
    const args = once(() => (typeArguments ?? []).map((each) => this.read(each, bindings)!));
    const bound = (parameters: readonly ts.TypeParameterDeclaration[] = []): Bindings => {
      if (parameters.length === 0) return bindings;
      const own = new Map<ts.Node, Binding>();
      parameters.forEach((each, index) =>
        own.set(each, { form: args()[index] ?? this.read(each.default, new Map(own)) }),
      );
      return own;
    };
    if (symbol.flags & ts.SymbolFlags.TypeParameter) return this.parameter(declarations[0], bindings) ?? UNKNOWN;
    if (symbol.flags & (ts.SymbolFlags.Enum | ts.SymbolFlags.EnumMember)) return this.ofEnum(symbol);

    if (this.checked.isAmbientGlobal(declarations[0])) {
      if (isNumberType(symbol.name)) return numberForm(symbol.name);
      if (symbol.name === "bool") return { kind: "boolean" };
      if (symbol.name === "String") return { kind: "string" };
      if (/^(Object|TypedArray|TemplateStringsArray)$/.test(symbol.name)) return UNKNOWN;
      if (ANY_CONTAINER.test(symbol.name)) return { kind: "class", args: () => args().slice(0, 1) };
      if (symbol.name === "Readonly" && isAssetClass(args()[0])) return args()[0];
      if (/^(Awaited|NonNullable|nonnull|NoInfer)$/.test(symbol.name))
        return summaryOf(args()[0]).number ? args()[0] : UNKNOWN;
      const called = /^(ReturnType|Parameters)$/.test(symbol.name) && soleMember(args()[0], "function");
      if (called)
        return symbol.name === "ReturnType" ? called.result() : { kind: "tuple", elements: () => called.parameters() };
      const declaration = this.checked.builtInClass(CLASS_NAMES.get(symbol.name) ?? symbol.name);
      if (declaration) return { kind: "class", declaration, args: declaration.typeParameters ? args : () => [] };
    }
    const alias = declarations.find(ts.isTypeAliasDeclaration);
    if (alias)
      return this.checked.isFixed(alias) ? numberForm("Fixed") : this.read(alias.type, bound(alias.typeParameters))!;
    const declaration = declarations.find(ts.isClassLike);
    if (declaration) return { kind: "class", declaration, args };
    const parts = declarations.filter(ts.isInterfaceDeclaration);
    if (parts.length === 0) return UNKNOWN;
    const call = parts[0].members.find(ts.isCallSignatureDeclaration);
    const inner = bound(parts[0].typeParameters);
    return call ? this.signature(call, inner) : this.object(parts[0], parts, inner);
  }

  private ofEnum(symbol: ts.Symbol): Form {
    const members = symbol.declarations!.flatMap((each) => (ts.isEnumDeclaration(each) ? [...each.members] : [each]));
    const values = members.filter(ts.isEnumMember).map((member) => this.checked.checker.getConstantValue(member));
    const forms = values.map((literal): Form => {
      if (typeof literal === "string") return { kind: "string", literal };
      return { kind: "number", storage: Number.isInteger(literal ?? 0) ? "i32" : "f64", literal };
    });
    const kinds = new Map(forms.map((form) => [describeForm(form), { ...form, literal: undefined }]));
    return forms.length === 1 ? forms[0] : forms.length === 0 ? numberForm("i32") : unionForm([...kinds.values()]);
  }

  private object(node: ts.Node, parts: (ts.TypeLiteralNode | ts.InterfaceDeclaration)[], bindings: Bindings): Form {
    const members = parts.flatMap((part) => [...part.members]);
    const nameOf = (member: ts.TypeElement): string | undefined =>
      member.name && propertyName(this.checked, member.name);
    const bases = once(() =>
      parts
        .flatMap((part) => (ts.isInterfaceDeclaration(part) ? [...(part.heritageClauses?.[0].types ?? [])] : []))
        .flatMap((base) => summaryOf(this.read(base, bindings)).objects)
        .filter((base) => base.kind === "object"),
    );
    const property = (name: string): Form | undefined => {
      const member = members.find((each) => nameOf(each) === name && !ts.isSetAccessor(each));
      if (!member)
        return bases()
          .map((base) => base.property(name))
          .find(Boolean);
      if (!ts.isMethodSignature(member)) return this.declared(member, bindings);
      const method = this.signature(member, bindings);
      return member.questionToken ? orUndefined(method) : method;
    };
    return {
      kind: "object",
      id: this.idWithin(node, bindings),
      property,
      index: () => this.read(members.find(ts.isIndexSignatureDeclaration)?.type, bindings) ?? bases()[0]?.index(),
      keys: () => [...bases().flatMap((base) => base.keys()), ...members.flatMap((each) => nameOf(each) ?? [])],
    };
  }

  private mapped(node: ts.MappedTypeNode, bindings: Bindings): Form {
    const { typeParameter, questionToken } = node;
    const forKey = (key: Form): Form | undefined => {
      const form = this.read(node.type, new Map([...bindings, [typeParameter, { form: key }]]));
      return form && questionToken && questionToken.kind !== SyntaxKind.MinusToken ? orUndefined(form) : form;
    };
    const { constraint } = typeParameter;
    const isKeyof = constraint && ts.isTypeOperatorNode(constraint);
    // `as` hides which of them a property comes from.
    const anyKey = (): Form => (isKeyof ? this.keysOf(keys()) : this.read(constraint, bindings)!);
    const keys = (): string[] => {
      return membersOf(this.read(isKeyof ? constraint.type : constraint, bindings)).flatMap((member) => {
        if (member.kind === "object") return member.keys();
        return "literal" in member && member.literal !== undefined ? [String(member.literal)] : [];
      });
    };
    const properties = new Map<string, Form | undefined>();
    const property = (literal: string): Form | undefined => {
      if (!properties.has(literal))
        properties.set(literal, forKey(node.nameType ? anyKey() : { kind: "string", literal }));
      return properties.get(literal);
    };
    return { kind: "object", id: this.idWithin(node, bindings), property, index: once(() => forKey(UNKNOWN)), keys };
  }

  private keysOf(keys: readonly string[]): Form {
    return keys.length > 0 ? unionForm(keys.map((literal) => ({ kind: "string", literal }))) : UNKNOWN;
  }

  private indexed(object: Form, key: Form): Form {
    const keys = membersOf(key);
    const found = keys.map((each) => {
      if ("literal" in each && each.literal !== undefined)
        return propertyForm(object, String(each.literal)) ?? this.fieldOf(object, String(each.literal));
      return each.kind === "number" ? elementForm(object) : undefined;
    });
    return unionForm(found.map((form) => form ?? UNKNOWN));
  }

  private fieldOf(object: Form, name: string): Form | undefined {
    const declaration = soleMember(object, "class")?.declaration;
    const field =
      declaration &&
      this.checked.isGame(declaration) &&
      this.checked.typeAt(declaration).getProperty(name)?.valueDeclaration;
    return field && (ts.isPropertyDeclaration(field) || ts.isParameter(field))
      ? this.declared(field, NO_BINDINGS)
      : undefined;
  }

  /** `number & { brand }` is a number, and objects pool their members. */
  private intersection(parts: Form[]): Form {
    const primitive = parts.find((part) => summaryOf(part).objects.length === 0 && !summaryOf(part).isOpen);
    if (primitive) return primitive;
    const objects = parts
      .flatMap((part) => summaryOf(part).objects)
      .filter((part): part is ObjectForm => part.kind === "object");
    return {
      kind: "object",
      id: parts.map((part) => describeForm(part)).join("&"),
      property: (name) => parts.map((part) => propertyForm(part, name)).find(Boolean),
      index: () => objects.map((part) => part.index()).find(Boolean),
      keys: () => objects.flatMap((part) => part.keys()),
    };
  }
}

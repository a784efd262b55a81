// All that is known of a program hangs on its syntax nodes. So an edit is made to the tree that is there, which keeps
// every node that it can, and takes from the new text only the statements and expressions that differ.
import ts from "../../../system/typescript.cts";
import { requireForPatch } from "../../cannot-patch.ts";
import { hasModifier, withoutWrapping } from "../source/names.ts";

type Child = ts.Node | ts.NodeArray<ts.Node>;
type Slots = Record<string, Child>;

/** A node that stays, with the new tree's node that it stands for and the children that it is to have. */
interface Kept {
  node: ts.Node;
  twin: ts.Node;
  children: Map<string, ts.Node | ts.Node[] | undefined>;
  /** Its children that go. */
  dropped: ts.Node[];
  isChanged: boolean;
}

export interface Graft {
  /** The nodes that get a new child, or lose one. */
  changed: ts.Node[];
  /** The methods and accessors that classes gain. */
  methods: ts.ClassElement[];
  /** The nodes that leave the tree. */
  removed: ts.Node[];
  /** Where each line that stays has moved to, counting from 1. */
  lines: Map<number, number>;
  apply(): void;
}

const TRAITS = ["kind", "escapedText", "rawText", "operator", "token", "keywordToken", "isTypeOnly", "isExportEquals"];
const MEANINGFUL_FLAGS = ts.NodeFlags.BlockScoped | ts.NodeFlags.OptionalChain | ts.NodeFlags.Namespace;
/** Members that may point to a child without being its place. */
const LINKS = new Set(["externalModuleIndicator", "nextContainer"]);
/** How far on an item of a list is looked for, after some before it have been deleted. */
const LOOK_AHEAD = 8;

function slotsOf(node: ts.Node): Slots {
  const children = new Set<unknown>();
  const add = (child: Child): void => void children.add(child);
  ts.forEachChild(node, add, add);
  return Object.fromEntries(Object.entries(node).filter(([key, value]) => !LINKS.has(key) && children.has(value)));
}

function isList(child: Child | undefined): child is ts.NodeArray<ts.Node> {
  return Array.isArray(child);
}

function isAlike(node: ts.Node, twin: ts.Node): boolean {
  const isSame = (key: string): boolean => Reflect.get(node, key) === Reflect.get(twin, key);
  return (
    TRAITS.every(isSame) && (ts.isSourceFile(node) || isSame("text")) && !((node.flags ^ twin.flags) & MEANINGFUL_FLAGS)
  );
}

/** A variable that is given one of these is known by it, wherever it is used. */
function givesIdentity(node: ts.Node | undefined): boolean {
  const value = node && ts.isExpression(node) ? withoutWrapping(node) : undefined;
  return !!value && (ts.isFunctionLike(value) || ts.isClassLike(value));
}

/** Whether what is known of a node holds whichever child it has in this slot. */
function takesAny(node: ts.Node, slot: string, children: (ts.Node | undefined)[]): boolean {
  if (slot === "initializer" && children.some(givesIdentity)) return false;
  if (children.includes(undefined))
    return ts.isIfStatement(node) || ts.isReturnStatement(node) || ts.isForStatement(node);
  if (slot === "expression")
    return !(ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isSpreadAssignment(node));
  return /^(initializer|body|left|right|operand|condition|whenTrue|whenFalse|incrementor|\w*[sS]tatement|argumentExpression)$/.test(
    slot,
  );
}

function takesAnyItems(node: ts.Node, slot: string): boolean {
  if (slot === "members") return ts.isClassDeclaration(node);
  const isValues = ts.isArrayLiteralExpression(node) || ts.isNamedImports(node);
  return slot === "statements" || slot === "clauses" || slot === "arguments" || (isValues && slot === "elements");
}

/** Others have been given the meaning of these already. */
function isSealed(node: ts.Node): boolean {
  return (
    ts.isTypeNode(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isEnumDeclaration(node) ||
    ts.isComputedPropertyName(node) ||
    ts.isDecorator(node)
  );
}

function concernsOthers(node: ts.Node): boolean {
  const isType = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node);
  const isHolder = ts.isClassDeclaration(node) || ts.isModuleDeclaration(node);
  const isExport = ts.isExportDeclaration(node) || ts.isExportAssignment(node);
  return (
    isType ||
    isHolder ||
    ts.isClassElement(node) ||
    isExport ||
    hasModifier(node, ts.ModifierFlags.Export | ts.ModifierFlags.Ambient)
  );
}

class Matcher {
  readonly kept: Kept[] = [];

  constructor(
    private readonly before: string,
    private readonly after: string,
  ) {}

  /** Says whether `node` can stay, and if so adds it and all below it that can. */
  keep(node: ts.Node, twin: ts.Node, isFixed = false): boolean {
    if (!isAlike(node, twin)) return false;
    const first = this.kept.length;
    const kept: Kept = { node, twin, children: new Map(), dropped: [], isChanged: false };
    const [own, given] = [slotsOf(node), slotsOf(twin)];
    const mayChange = !isFixed && !isSealed(node);
    this.kept.push(kept);
    for (const slot of Object.keys({ ...own, ...given })) {
      if (this.fill(kept, slot, own[slot], given[slot], mayChange)) continue;
      this.kept.length = first;
      return false;
    }
    return true;
  }

  private fill(
    kept: Kept,
    slot: string,
    own: Child | undefined,
    given: Child | undefined,
    mayChange: boolean,
  ): boolean {
    if (isList(own) || isList(given)) {
      if (!isList(own) || !isList(given)) return false;
      if (mayChange && takesAnyItems(kept.node, slot)) return this.align(kept, slot, own, given);
      kept.children.set(slot, [...own]);
      return own.length === given.length && own.every((item, index) => this.keep(item, given[index], !mayChange));
    }
    const stays = !!own && !!given && this.keep(own, given, !mayChange);
    kept.children.set(slot, stays ? own : given);
    if (stays) return true;
    kept.isChanged = true;
    if (own) kept.dropped.push(own);
    return mayChange && takesAny(kept.node, slot, [own, given]);
  }

  private align(kept: Kept, slot: string, own: readonly ts.Node[], given: readonly ts.Node[]): true {
    const texts = own.map(({ pos, end }) => this.before.slice(pos, end).trim());
    const wanted = given.map(({ pos, end }) => this.after.slice(pos, end).trim());
    let next = 0;
    const items = given.map((twin, index) => {
      const near = own.slice(next, next + LOOK_AHEAD).map((_, step) => next + step);
      const same = near.filter((at) => texts[at] === wanted[index]);
      // One that is wanted as it is, further on, is not taken for an edited one.
      const later = wanted.slice(index + 1, index + LOOK_AHEAD);
      const spokenFor = near.find((at) => later.includes(texts[at])) ?? Infinity;
      const found = [...same, ...near.filter((at) => at < spokenFor)].find((at) => this.keep(own[at], twin));
      if (found === undefined) return twin;
      next = found + 1;
      return own[found];
    });
    const staying = new Set(items);
    for (const item of own) if (!staying.has(item)) kept.dropped.push(item);
    kept.isChanged ||= items.length !== own.length || items.some((item, index) => item !== own[index]);
    kept.children.set(slot, items);
    return true;
  }
}

function update({ node, twin, children }: Kept): void {
  const { parent } = node;
  // This also clears what the checker has left on the node.
  Object.assign(node, twin, { parent });
  for (const [slot, child] of children) {
    if (Array.isArray(child)) Object.assign(Reflect.get(node, slot) as ts.Node[], child);
    else Reflect.set(node, slot, child);
  }
}

/** Plans how `file` is to become `edited`, which is a tree that nothing else uses. */
export function planGraft(file: ts.SourceFile, edited: ts.SourceFile): Graft {
  const matcher = new Matcher(file.text, edited.text);
  requireForPatch(matcher.keep(file, edited), "the file has changed altogether");
  const { kept } = matcher;
  const twins = new Set(kept.map(({ twin }) => twin));
  const added = kept.flatMap(({ twin }) =>
    ts.isSourceFile(twin) || ts.isModuleBlock(twin) ? twin.statements.filter((each) => !twins.has(each)) : [],
  );
  const removed = kept.flatMap(({ dropped }) => dropped);
  requireForPatch(!removed.some(concernsOthers), "a declaration has changed");
  const exportsByName = file.statements.some(
    (node) => ts.isExportAssignment(node) || (ts.isExportDeclaration(node) && !node.moduleSpecifier),
  );
  const declares = (node: ts.Node): boolean =>
    node.parent === file &&
    (ts.isVariableStatement(node) || ts.isFunctionDeclaration(node) || ts.isImportDeclaration(node));
  requireForPatch(!exportsByName || !removed.some(declares), "a declaration that may be exported has changed");
  const methods = kept.flatMap(({ twin }) =>
    ts.isClassDeclaration(twin) ? twin.members.filter((each) => !twins.has(each)) : [],
  );
  const isMethod = (node: ts.Node): boolean =>
    (ts.isMethodDeclaration(node) || ts.isAccessor(node)) && !!node.body && !node.modifiers?.some(ts.isDecorator);
  requireForPatch(methods.every(isMethod), "a class has a new field");
  // Any other addition means nothing to the files that do not name it.
  const mayMerge = (node: ts.Node): boolean => ts.isInterfaceDeclaration(node) || ts.isModuleDeclaration(node);
  requireForPatch(!added.some(mayMerge), "a declaration has been added");
  for (const node of removed) node.forEachChild((child) => void removed.push(child));

  const lines = new Map<number, number>();
  const lineIn = (source: ts.SourceFile, at: number): number => source.getLineAndCharacterOfPosition(at).line + 1;
  for (const { node, twin } of kept) lines.set(lineIn(file, node.end), lineIn(edited, twin.end));
  for (const { node, twin } of kept.toReversed())
    lines.set(lineIn(file, node.getStart(file)), lineIn(edited, twin.getStart(edited)));
  return {
    changed: kept.filter(({ isChanged }) => isChanged).map(({ node }) => node),
    methods,
    removed,
    lines,
    apply: () => kept.forEach(update),
  };
}

// What the code that tools/compiler/typescript writes needs of asc, and that no AssemblyScript can say.
import {
  BlockStatement,
  CallExpression,
  Compiler,
  ExpressionStatement,
  IdentifierExpression,
  TypeRef,
} from "assemblyscript";
import type { Class, Node, Source, Statement } from "assemblyscript";
import { type Code, hook } from "./internals.ts";

/** How the lifter knows a `try` block, and a coroutine's loop that pauses in each turn. */
export const TRY_LABEL = "try|";
export const PAUSING_LABEL = "pausing|";

const generated = new WeakSet<Source>();
/** The blocks that are open, innermost last, each by its number in the text and by a name that no other has. */
const open: { number: string; name: string }[] = [];
let count = 0;

export function markGenerated(source: Source): void {
  generated.add(source);
}

export function isGenerated(node: Pick<Node, "range">): boolean {
  return generated.has(node.range.source);
}

interface Directive {
  kind: string;
  number: string;
  stem: string;
}

/** `$block(3);` and its like. A second argument names the function whose code the block holds. */
function directiveIn(statement: Statement | undefined): Directive | undefined {
  const call = statement instanceof ExpressionStatement && statement.expression;
  if (!(call instanceof CallExpression && call.expression instanceof IdentifierExpression)) return undefined;
  const kind = /^\$(block|loop|pausing|try|jump)$/.exec(call.expression.text)?.[1];
  if (!kind) return undefined;
  const [number, inlines] = call.args.map(({ range }) => range.toString());
  // This is how asc names the block of a function that it has inlined itself.
  return { kind, number, stem: inlines ? `${call.range.source.internalPath}/${inlines}|inlined.` : `${kind}|` };
}

function compileLabelled(compiler: Compiler, statements: Statement[], { kind, number, stem }: Directive): Code {
  const { module, currentFlow: outer } = compiler;
  const name = `${stem}${count++}`;
  open.push({ number, name });
  // asc must not conclude from a `return` in here that nothing follows, since a jump may come first.
  compiler.currentFlow = outer.fork();
  try {
    const code = compiler.compileStatements(statements);
    outer.mergeSideEffects(compiler.currentFlow);
    return kind === "loop" || kind === "pausing"
      ? module.loop(name, module.flatten(code))
      : module.block(name, code, TypeRef.None);
  } finally {
    compiler.currentFlow = outer;
    open.pop();
  }
}

export function hookGeneratedCode(): void {
  hook<Compiler, [Statement], Code>(Compiler.prototype, "compileStatement", (compiler, original, statement) => {
    if (!isGenerated(statement)) return original(statement);
    const directive = directiveIn(statement instanceof BlockStatement ? statement.statements[0] : statement);
    if (!directive || (directive.kind === "jump") === statement instanceof BlockStatement) return original(statement);
    const code =
      statement instanceof BlockStatement
        ? compileLabelled(compiler, statement.statements.slice(1), directive)
        : compiler.module.br(open.findLast(({ number }) => number === directive.number)!.name);
    compiler.addDebugLocation(code, statement.range);
    return code;
  });

  // A generated constructor sets its fields itself, in JavaScript's order, and a new object is all zeros until then.
  hook<Compiler, [Class, Code[]?], Code[]>(
    Compiler.prototype,
    "makeFieldInitializationInConstructor",
    (_, original, made, code) => (isGenerated(made.declaration) ? (code ?? []) : original(made, code)),
  );
  hook<Compiler, [Class, ...unknown[]], void>(
    Compiler.prototype,
    "checkFieldInitializationInFlow",
    (_, original, made, ...rest) => (isGenerated(made.declaration) ? undefined : original(made, ...rest)),
  );
}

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

/** How the lifter knows a `try` block. */
export const TRY_LABEL = "try|";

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

/** `$block(3);` and its like. */
function directiveIn(statement: Statement | undefined): { kind: string; number: string } | undefined {
  const call = statement instanceof ExpressionStatement && statement.expression;
  if (!(call instanceof CallExpression && call.expression instanceof IdentifierExpression)) return undefined;
  const kind = /^\$(block|loop|try|jump)$/.exec(call.expression.text)?.[1];
  return kind ? { kind, number: call.args[0].range.toString() } : undefined;
}

function compileLabelled(compiler: Compiler, statements: Statement[], kind: string, number: string): Code {
  const { module, currentFlow: outer } = compiler;
  const name = `${kind}|${count++}`;
  open.push({ number, name });
  // asc must not conclude from a `return` in here that nothing follows, since a jump may come first.
  compiler.currentFlow = outer.fork();
  try {
    const code = compiler.compileStatements(statements);
    outer.mergeSideEffects(compiler.currentFlow);
    return kind === "loop" ? module.loop(name, module.flatten(code)) : module.block(name, code, TypeRef.None);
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
        ? compileLabelled(compiler, statement.statements.slice(1), directive.kind, directive.number)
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

import type { Label, Local, Routine, Statement } from "./ir.ts";
import { runtimeEffects } from "./runtime-functions.ts";
import { forEachStatement } from "./statements.ts";

/**
 * Sees a statement with the locals that are read after it, or after a branch to a label around it, and may return
 * statements to put in its place.
 */
export type LivenessVisitor = (
  statement: Statement,
  liveAfter: ReadonlySet<Local>,
  liveAt: (label: Label) => ReadonlySet<Local>,
) => Statement[] | undefined;

/** Walks backwards. Each method consumes the set that it is given, and returns what is live before. */
class Liveness {
  hasReplaced = false;
  private readonly liveAtLabel = new Map<Label, ReadonlySet<Local>>();
  private readonly liveAt = (label: Label): ReadonlySet<Local> => this.liveAtLabel.get(label)!;

  list(list: Statement[], live: Set<Local>, visit?: LivenessVisitor): Set<Local> {
    let reversed: Statement[] | undefined;
    for (let index = list.length - 1; index >= 0; index--) {
      const replacement = visit?.(list[index], live, this.liveAt);
      if (!replacement) {
        live = this.statement(list[index], live, visit);
        reversed?.push(list[index]);
        continue;
      }
      live = this.list(replacement, live);
      reversed ??= list.slice(index + 1).reverse();
      for (let at = replacement.length - 1; at >= 0; at--) reversed.push(replacement[at]);
    }
    if (reversed) {
      this.hasReplaced = true;
      list.length = 0;
      while (reversed.length > 0) list.push(reversed.pop()!);
    }
    return live;
  }

  private statement(statement: Statement, live: Set<Local>, visit?: LivenessVisitor): Set<Local> {
    if (statement.kind === "if") {
      // Most arms are checks, and what follows the `if` does not follow those.
      const whenTrue = this.list(statement.whenTrue, jumps(statement.whenTrue) ? new Set() : new Set(live), visit);
      live = this.list(statement.whenFalse, live, visit);
      for (const local of whenTrue) live.add(local);
    } else if (statement.kind === "block") {
      this.liveAtLabel.set(statement.label, new Set(live));
      live = this.list(statement.body, live, visit);
    } else if (statement.kind === "loop") {
      // Going round again reads nothing that one trip does not, so one trial finds what is live at the top.
      this.liveAtLabel.set(statement.label, new Set());
      const liveAtTop = this.list(statement.body, new Set(live));
      this.liveAtLabel.set(statement.label, liveAtTop);
      live = visit ? this.list(statement.body, live, visit) : liveAtTop;
    } else if (statement.kind === "branch") {
      live = new Set(this.liveAtLabel.get(statement.label));
    } else if (statement.kind === "return" || runtimeEffects(statement).noReturn) {
      live = new Set();
    } else if (statement.target) {
      live.delete(statement.target);
    }
    for (const operand of statement.operands) if (operand.kind === "local") live.add(operand);
    return live;
  }
}

function jumps(list: readonly Statement[]): boolean {
  const last = list.at(-1);
  return !!last && (last.kind === "branch" || last.kind === "return" || !!runtimeEffects(last).noReturn);
}

/** The locals that a body reads before it writes them. */
export function liveBefore(body: Statement[]): Set<Local> {
  return new Liveness().list(body, new Set());
}

/** What a visitor is told besides the statement. */
export type Live = [after: ReadonlySet<Local>, at: (label: Label) => ReadonlySet<Local>];

/** The locals that carry values into a statement or out of it. */
export function sharedWith(region: Statement, [liveAfter, liveAt]: Live): Set<Local> {
  const shared = new Set([...liveAfter, ...liveBefore([region])]);
  const inner = new Set<Label>();
  forEachStatement([region], (statement) => {
    if (statement.kind === "block" || statement.kind === "loop") inner.add(statement.label);
    else if (statement.kind === "branch" && !inner.has(statement.label))
      for (const each of liveAt(statement.label)) shared.add(each);
  });
  return shared;
}

/** Goes through a routine backwards, and says whether `visit` replaced anything. A replacement is not visited. */
export function rewriteBackwards(routine: Routine, visit: LivenessVisitor): boolean {
  const body = [...routine.body];
  const liveness = new Liveness();
  liveness.list(body, new Set(), visit);
  if (liveness.hasReplaced) routine.body = body;
  return liveness.hasReplaced;
}

// Writes the body of `perform` in assembly/save/values/types.ts, which calls a function by its number.
import * as asc from "assemblyscript";

/** Those of `perform` after the function's number. */
const PARAMETERS = [asc.TypeRef.I32, asc.TypeRef.I32, asc.TypeRef.I64, asc.TypeRef.I64];
const OBJECT = 2;

export class Performers {
  private readonly numbers = new Map<asc.Function, number>();
  private readonly calls: number[] = [];

  constructor(
    private readonly compiler: asc.Compiler,
    private readonly files: readonly asc.File[],
  ) {}

  /** A function of actions.ts or unions.ts, which takes as many of `perform`'s arguments as it declares. */
  action(name: string, typeArguments: asc.Type[]): number {
    const action = this.resolve(name, typeArguments);
    const { module } = this.compiler;
    const operands = (): number[] =>
      action.signature.parameterTypes.map((_, index) => module.local_get(index + 1, PARAMETERS[index]));
    return this.add(action, () => this.call(action, operands()));
  }

  initialiser(method: asc.Function): number {
    const bitsOf = this.resolve("bitsOf", [method.signature.returnType]);
    const object = (): number => this.compiler.module.local_get(OBJECT, asc.TypeRef.I32);
    return this.add(method, () => this.call(bitsOf, [this.call(method, [object()])]));
  }

  write(name: string): void {
    const { module } = this.compiler;
    const cases = this.calls.map((call, number) => {
      const isChosen = module.binary(asc.BinaryOp.EqI32, module.local_get(0, asc.TypeRef.I32), module.i32(number));
      return module.if(isChosen, module.return(call));
    });
    const parameters = asc.createType([asc.TypeRef.I32, ...PARAMETERS]);
    const body = module.block(null, [...cases, module.i64(0)], asc.TypeRef.I64);
    module.addFunction(name, parameters, asc.TypeRef.I64, null, body);
  }

  private add(callee: asc.Function, makeCall: () => number): number {
    if (!this.numbers.has(callee)) this.numbers.set(callee, this.calls.push(makeCall()) - 1);
    return this.numbers.get(callee)!;
  }

  private call(callee: asc.Function, operands: number[]): number {
    this.compiler.compileFunction(callee);
    return this.compiler.module.call(callee.internalName, operands, callee.signature.returnType.toRef());
  }

  private resolve(name: string, typeArguments: asc.Type[]): asc.Function {
    return this.compiler.resolver.resolveFunction(
      this.files.map((file) => file.getMember(name)).find(Boolean) as asc.FunctionPrototype,
      typeArguments,
    )!;
  }
}

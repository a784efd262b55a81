import { u128 } from "as-bignum/assembly";
import { StringSink } from "as-string-sink/assembly";
import { Variant } from "as-variant/assembly";
import { opaque, show } from "./digest";

const BILLION = u128.fromString("1000000000");

let factorial = u128.One;
for (let factor = 2; factor <= opaque(30); factor++) factorial *= u128.from(factor);
show("30!", factorial);
show("divided", factorial / BILLION);
show("remainder", factorial % u128.from(opaque(1000003)));
show("root", u128.sqrt(factorial));
show("through bytes", u128.fromBytes(factorial.toBytes(true)).toString(16));

const sink = new StringSink("é");
for (let index = 0; index < opaque(25); index++) {
  sink.writeNumber(index * index);
  sink.writeCodePoint(index & 1 ? 0x1f600 : 0x20);
}
sink.writeNumber(opaque(0.125));
show("sink", sink);

const variants = [Variant.from(opaque(7)), Variant.from(opaque(8).toString() + "!"), Variant.from([opaque(1.5), 2.5])];
for (let index = 0; index < variants.length; index++) {
  const variant = variants[index];
  if (variant.is<i32>()) show("a number", variant.get<i32>());
  else if (variant.is<string>()) show("a string", variant.get<string>());
  else show("an array", variant.get<f64[]>());
}

class Actor {}
class Bat extends Actor {
  wings = 2;
}
function show(actor: Actor): void {
  if (actor instanceof Bat) console.log(actor.wings);
}
show(new Bat());

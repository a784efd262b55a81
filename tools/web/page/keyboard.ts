import { CONTROLS, type Control, type HeldButtons, maskOf } from "./buttons.ts";

export function listenToKeyboard(held: HeldButtons): void {
  let hasTabbed = false;
  addEventListener("pointerdown", () => (hasTabbed = false));
  addEventListener("keydown", (event) => {
    hasTabbed ||= event.key === "Tab";
    // The letter on the key comes first, so that the legend is right on any Latin layout.
    const control = controlFor(`Key${event.key.toUpperCase()}`) ?? controlFor(event.code);
    if (!control || belongsToPage(event, hasTabbed)) return;
    // Otherwise arrows and Space scroll this page, or the one around its iframe.
    event.preventDefault();
    held.set(event.code, maskOf(control.button));
  });
  addEventListener("keyup", (event) => {
    held.set(event.code, 0);
    // macOS reports no other key's release while Command is down.
    if (event.key === "Meta") held.releaseAll();
  });
  addEventListener("blur", () => held.releaseAll());
  // A control that was clicked would otherwise keep the focus, and take Enter and Space from the game.
  addEventListener("click", (event) => {
    const focused = document.activeElement;
    if (event.detail > 0 && focused instanceof HTMLElement && focused.matches("button, a, summary")) focused.blur();
  });
}

function controlFor(code: string): Control | undefined {
  return CONTROLS.find(({ codes }) => codes.includes(code));
}

function belongsToPage({ ctrlKey, metaKey, altKey, key, target }: KeyboardEvent, hasTabbed: boolean): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("input, textarea")) return true;
  // An open menu takes keys before the page sees them. A closed one keeps the focus, even after a click.
  const pressable = hasTabbed ? "button, a, summary, select" : "button, a, summary";
  return (key === "Enter" || key === " ") && target.matches(pressable);
}

import { SaveFile, menu } from "cartwright";
import { type Language, language } from "../assets";

const settings = new SaveFile<{ language: Language }>("bellwater-settings");
language.current = settings.load()?.language ?? language.current;

export async function chooseLanguage(): Promise<void> {
  const choices = language.all.map((code) => ({ label: language.nameOf(code), value: code }));
  const chosen = await menu.choose(choices, { start: language.all.indexOf(language.current) });
  if (chosen === undefined || chosen === language.current) return;
  language.current = chosen;
  console.log(`Saving the language: ${chosen}`);
  settings.save({ language: chosen });
}

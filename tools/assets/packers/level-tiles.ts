import type { NamedAsset } from "../models/asset.ts";
import type { ClassDeclaration } from "../module/declarations.ts";
import type { PropertyTypes } from "./property-types.ts";
import { declaredName, type PropertyWriter } from "./property-writer.ts";
import type { Field, RomWriter } from "./rom-writer.ts";

type LevelAsset = NamedAsset<"levels">;

const PROPERTIES = "TileProperties";

/** What `GameLevel` says of the tiles of editable levels. A game that has no such level gets none of it. */
export class LevelTiles {
  private readonly types: PropertyTypes;
  private readonly words = new Set<string>();
  private isUsed = false;

  constructor(types: PropertyTypes) {
    this.types = types;
  }

  add({ model }: LevelAsset): void {
    for (const { className, properties } of model.numbering?.tiles ?? []) {
      this.types.addInstance(this.types.classCalled(PROPERTIES), properties);
      if (className !== "") this.words.add(this.types.identifierOf(className));
      this.isUsed = true;
    }
  }

  /** The values of `declaredFields`. */
  write({ file, model }: LevelAsset, rom: RomWriter, writer: PropertyWriter): Field[] {
    if (!this.isUsed) return [];
    const tiles = model.numbering?.tiles ?? [];
    const owner = this.types.classCalled(PROPERTIES);
    const records = tiles.map(({ className, properties }) =>
      rom.add("tile details", [rom.string(className), writer.record(owner, properties, { file })]),
    );
    const firstOf = (word: string): number =>
      tiles.findIndex(({ className }) => className !== "" && this.types.identifierOf(className) === word);
    return [rom.list(records), rom.record("tile number", [...this.words].sort().map(firstOf))];
  }

  declaredFields(): ClassDeclaration["fields"] {
    if (!this.isUsed) return [];
    return [
      { name: "tiles", type: "List<GameTile>" },
      { name: "tileNumber", type: "TileNumber" },
    ];
  }

  declarations(): ClassDeclaration[] {
    if (!this.isUsed) return [];
    return [
      {
        name: "GameTile",
        exported: true,
        comment: "What the editor says of a tile. An editable level lists them by number.",
        fields: [
          { name: "className", type: "string" },
          { name: "properties", type: declaredName(PROPERTIES) },
        ],
      },
      {
        name: "TileNumber",
        comment: "The number of a level's first tile of each class: -1 where it has none.",
        fields: [...this.words].sort().map((name) => ({ name, type: "i32" })),
      },
    ];
  }
}

import { attemptEach } from "../attempt.ts";
import { checkLimit, limits } from "../limits.ts";
import type { NamedAsset } from "../models/asset.ts";
import { classNameOf, type ClassDeclaration, type Declarations } from "../module/declarations.ts";
import { toIdentifier } from "../module/identifiers.ts";
import { LevelObjects } from "./level-objects.ts";
import { LevelTiles } from "./level-tiles.ts";
import type { PackContext } from "./packer.ts";
import { PropertyTypes } from "./property-types.ts";
import { declaredName, PropertyWriter } from "./property-writer.ts";
import { recordOf, type Field, type RomWriter } from "./rom-writer.ts";
import { SpawnPoints } from "./spawn-points.ts";
import { addressOfLevel, NEIGHBORS_CLASS, WORLD_FIELDS, worldFields } from "./worlds.ts";

type LevelAsset = NamedAsset<"levels">;

const [LEVEL_PROPERTIES, LAYER_PROPERTIES] = ["PropertiesOfLevel", "PropertiesOfLayers"];
const FIELDS: ClassDeclaration["fields"] = [
  { name: "objects", type: "Objects" },
  { name: "properties", type: declaredName(LEVEL_PROPERTIES) },
  { name: "layerProperties", type: declaredName(LAYER_PROPERTIES) },
  { name: "layerIndex", type: "LayerIndex" },
  { name: "grids", type: "Grids" },
  ...WORLD_FIELDS,
];
/** The members of the SDK's `Level`, and ours. */
const TAKEN = [
  ..."width height layers columns rows tileWidth tileHeight tileKinds solidMask goalMask backdrop".split(" "),
  ...FIELDS.map(({ name }) => name),
];
const NO_GRID = { columns: 0, rows: 0, cellSize: 8, values: new Uint8Array() };

/** What the generated `GameLevel` adds to the SDK's `Level`: all that depends on the game's own classes and names. */
export class GameLevels {
  /** Those whose types agree with the rest. */
  readonly levels: readonly LevelAsset[];
  private readonly rom: RomWriter;
  private readonly types = new PropertyTypes();
  private readonly objects = new LevelObjects(this.types);
  private readonly tiles = new LevelTiles(this.types);
  private readonly spawns: SpawnPoints;
  private readonly writer: PropertyWriter;
  private readonly layerNames: string[];
  private readonly gridNames: string[];

  constructor(levels: readonly LevelAsset[], { rom, report, textTypes }: PackContext) {
    this.rom = rom;
    this.levels = attemptEach(levels, report, (level) => {
      const { properties, layerProperties, grids } = level.model;
      this.types.addInstance(this.types.classCalled(LEVEL_PROPERTIES), properties);
      this.types.addInstance(this.types.classCalled(LAYER_PROPERTIES), layerProperties);
      for (const { names } of grids) if (names.members.size > 1) this.types.addEnumeration(names);
      this.objects.add(level);
      this.tiles.add(level);
      return level;
    });
    this.objects.nameTargets(this.levels);
    this.spawns = new SpawnPoints(this.levels, this.objects);
    this.layerNames = identifiersOf(this.levels.flatMap(({ model }) => model.layers.filter(({ name }) => name !== "")));
    this.gridNames = identifiersOf(this.levels.flatMap(({ model }) => model.grids));
    // An LDtk project holds many levels, so its path names none of them.
    const files = this.levels.filter(({ source }) => !/\.ldtk$/i.test(source));
    const file = new Map(files.map((level) => [level.source, { address: addressOfLevel(level), type: "GameLevel" }]));
    this.writer = new PropertyWriter(rom, this.types, { object: this.objects.targets, file }, textTypes);
  }

  /** What follows the fields of `Level`. `shown` has the names of the layers in each of its backgrounds. */
  fields(level: LevelAsset, shown: readonly string[][]): Field[] {
    const { rom, writer, types } = this;
    const { properties, layerProperties, grids, objects: all } = level.model;
    const location = { file: level.file };
    const fieldCount = all.reduce((sum, object) => sum + this.objects.classOf(object).slots.size, 0);
    const fix = "Each object holds every property of its class, so give unlike objects different classes.";
    checkLimit("The number of properties that the level's objects hold", fieldCount, limits.properties, location, fix);
    const objects = this.objects.write(level, rom, writer);
    const gridAddresses = this.gridNames.map((name) => {
      const { columns, rows, cellSize, values } = grids.find((grid) => toIdentifier(grid.name) === name) ?? NO_GRID;
      return rom.add("grid", [...recordOf("IntGrid", { columns, rows, tileSize: cellSize }), values]);
    });
    const layerIndexes = this.layerNames.map((wanted) =>
      shown.findIndex((names) => names.some((name) => types.identifierOf(name) === wanted)),
    );
    return [
      objects,
      writer.record(types.classCalled(LEVEL_PROPERTIES), properties, location),
      writer.record(types.classCalled(LAYER_PROPERTIES), layerProperties, location),
      rom.record("layer index", layerIndexes),
      rom.record("grids", gridAddresses),
      ...worldFields(level, this.levels, rom),
      ...this.tiles.write(level, rom, writer),
      ...this.spawns.singles(level),
    ];
  }

  typeOf(level: LevelAsset): string {
    return this.spawns.ownWords(level).length > 0 ? classNameOf("Level", level.path) : "GameLevel";
  }

  declarations(): Omit<Declarations, "constants"> {
    const tileFields = this.tiles.declaredFields();
    const taken = [...TAKEN, ...tileFields.map(({ name }) => name)];
    const singles = (words: string[], levels: readonly LevelAsset[]): ClassDeclaration["fields"] =>
      words.map((word) => ({ name: taken.includes(word) ? `${word}_` : word, type: this.spawns.typeOf(word, levels) }));
    const { imports, classes, enums } = this.writer.declarations();
    // Games reach these two through a level, and never name them.
    for (const own of classes) {
      if (own.exportedAs === LEVEL_PROPERTIES || own.exportedAs === LAYER_PROPERTIES) own.exportedAs = undefined;
    }
    classes.push(
      this.objects.declaration(),
      {
        name: "LayerIndex",
        comment:
          "What to give `screen.layer` for each of the editor's layers: -1 where the level shows none of that name.",
        fields: this.layerNames.map((name) => ({ name, type: "i32" })),
      },
      {
        name: "Grids",
        comment: "A level's IntGrid layers.",
        fields: this.gridNames.map((name) => ({ name, type: "IntGrid" })),
      },
      NEIGHBORS_CLASS,
      ...this.tiles.declarations(),
      {
        name: "GameLevel",
        base: "Level",
        exported: true,
        comment: "What every level of this game has.",
        fields: [...FIELDS, ...tileFields, ...singles(this.spawns.shared, this.levels)],
      },
    );
    for (const level of this.levels) {
      const fields = singles(this.spawns.ownWords(level), [level]);
      if (fields.length > 0) classes.push({ name: this.typeOf(level), base: "GameLevel", fields });
    }
    const words = new Set(
      classes.flatMap(({ base, fields }) => [base, ...fields.flatMap(({ type }) => type.split(/[<>| ]/))]),
    );
    const used = ["IntGrid", "Level", "LevelArea", "LevelObject", "List", "Point"].filter((name) => words.has(name));
    return { imports: [...imports, ...used], classes, enums };
  }
}

function identifiersOf(named: readonly { name: string }[]): string[] {
  return [...new Set(named.map(({ name }) => toIdentifier(name)))].sort();
}

// https://create.roblox.com/docs/parts/materials#default-physical-properties

/** In the order of `PhysicalProperties.new`. */
export type Physique = [
  density: number,
  friction: number,
  elasticity: number,
  frictionWeight: number,
  elasticityWeight: number,
];

const PHYSIQUES: Record<string, Physique | undefined> = {
  Asphalt: [2.36, 0.8, 0.2, 0.3, 1],
  Basalt: [2.691, 0.7, 0.15, 0.3, 1],
  Brick: [1.922, 0.8, 0.15, 0.3, 1],
  Cardboard: [0.7, 0.5, 0.05, 1, 2],
  Carpet: [1.1, 0.4, 0.25, 1, 2],
  CeramicTiles: [2.4, 0.51, 0.2, 1, 1],
  ClayRoofTiles: [2, 0.51, 0.2, 1, 1],
  Cobblestone: [2.691, 0.5, 0.17, 1, 1],
  Concrete: [2.403, 0.7, 0.2, 0.3, 1],
  CorrodedMetal: [7.85, 0.7, 0.2, 1, 1],
  CrackedLava: [2.691, 0.65, 0.15, 1, 1],
  DiamondPlate: [7.85, 0.35, 0.25, 1, 1],
  Fabric: [0.7, 0.35, 0.05, 1, 1],
  Foil: [2.7, 0.4, 0.25, 1, 1],
  ForceField: [2.403, 0.25, 0.2, 1, 1],
  Glacier: [0.919, 0.05, 0.15, 2, 1],
  Glass: [2.403, 0.25, 0.2, 1, 1],
  Granite: [2.691, 0.4, 0.2, 1, 1],
  Grass: [0.9, 0.4, 0.1, 1, 1.5],
  Ground: [0.9, 0.45, 0.1, 1, 1],
  Ice: [0.919, 0.02, 0.15, 3, 1],
  LeafyGrass: [0.9, 0.4, 0.1, 2, 2],
  Leather: [0.86, 0.35, 0.25, 1, 1],
  Limestone: [2.691, 0.5, 0.15, 1, 1],
  Marble: [2.563, 0.2, 0.17, 1, 1],
  Metal: [7.85, 0.4, 0.25, 1, 1],
  Mud: [0.9, 0.3, 0.07, 3, 4],
  Neon: [0.7, 0.3, 0.2, 1, 1],
  Pavement: [2.691, 0.5, 0.17, 0.3, 1],
  Pebble: [2.403, 0.4, 0.17, 1, 1.5],
  Plaster: [0.75, 0.6, 0.2, 0.3, 1],
  Plastic: [0.7, 0.3, 0.5, 1, 1],
  Rock: [2.691, 0.5, 0.17, 1, 1],
  RoofShingles: [2.36, 0.8, 0.2, 0.3, 1],
  Rubber: [1.3, 1.5, 0.95, 3, 2],
  Salt: [2.165, 0.5, 0.05, 1, 1],
  Sand: [1.602, 0.5, 0.05, 5, 2.5],
  Sandstone: [2.691, 0.5, 0.15, 5, 1],
  SmoothPlastic: [0.7, 0.2, 0.5, 1, 1],
  Slate: [2.691, 0.4, 0.2, 1, 1],
  Snow: [0.9, 0.3, 0.03, 3, 4],
  Wood: [0.35, 0.48, 0.2, 1, 1],
  WoodPlanks: [0.35, 0.48, 0.2, 1, 1],
  Air: [0.01, 0.01, 0.01, 1, 1],
  Water: [1, 0, 0.01, 1, 1],
};

export const physiqueOf = (material: string): Physique => PHYSIQUES[material] ?? (PHYSIQUES.Plastic as Physique);

function weighted(a: Physique, b: Physique, value: 1 | 2): number {
  const [first, second] = [a[value + 2], b[value + 2]];
  return first + second > 0 ? (a[value] * first + b[value] * second) / (first + second) : (a[value] + b[value]) / 2;
}

export const frictionBetween = (a: Physique, b: Physique): number => weighted(a, b, 1);
export const elasticityBetween = (a: Physique, b: Physique): number => weighted(a, b, 2);

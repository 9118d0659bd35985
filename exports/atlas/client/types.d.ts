// What Python sends, and the client draws.

type Hex = [col: number, row: number];
type Point = { x: number; y: number };
/** First column, first row, last column, last row. */
type Area = [number, number, number, number];
/** On the plane, which is measured in hexes: left, top, width, height. */
type Box = [number, number, number, number];

interface Site {
  id: string;
  name: string;
  kind: string;
  rank: number;
  col: number;
  row: number;
  dx: number;
  dy: number;
  hidden: number;
  capital: number;
}

interface Name {
  name: string;
  kind: "realm" | "region" | "water" | "river" | "road";
  col: number;
  row: number;
  hexes: number;
  angle: number;
}

interface Chart {
  bounds: Area;
  home: Area;
  inks: Record<string, string>;
  trailInks: string[];
  sites: { [Column in keyof Site]: Site[Column][] };
  symbols: Record<string, string>;
  names: Name[];
  terrain: Record<string, string>;
  colourings: string[];
}

interface Token {
  name: string;
  at: Hex;
  /** Where a lost party takes itself to be. */
  faint?: boolean;
}

interface Trail {
  party: string;
  solid: boolean;
  stops: [day: number, col: number, row: number, camp: number][];
}

/** What moves with play. The first flag is that of the party being followed. */
interface Tokens {
  flags: Token[];
  pins: Token[];
  trails: Trail[];
  found: string[];
  /** The factions' clocks and deeds. */
  marks: (Point & { art: string })[];
}

interface Tint {
  bounds: Area;
  codes: string;
  colours: (string | null)[];
  legend: [name: string, colour: string][];
}

interface Piece {
  key: string;
  box: Box;
  scale: number;
}

interface Page {
  route: string;
  title: string;
  html: string;
  crumbs: [label: string, route: string][];
  /** Names in the text, and the pages that they lead to. */
  links?: Record<string, string>;
  focus?: Hex | null;
  way?: Hex[];
  tab?: string;
  hasPlan?: boolean;
}

interface Plan {
  key: string;
  svg: string;
  paper: string;
  levels: string[];
  level: number;
  chosen: number | null;
  /** The part to show first, if not the whole. */
  box: Box | null;
}

interface Found {
  name: string;
  about: string;
  route: string;
  at?: Hex;
}

interface Painted {
  image: ImageBitmap | HTMLImageElement;
  stamp: string;
}

/** Where the client gets things: from its own file, or from the server. */
interface Source {
  /** The closest that the map can be seen, in pixels to a hex. */
  closest: number;
  /** If the whole map would be smaller than this, it opens on the party instead. */
  leastAtFirst: number;
  pieces(box: Box, scale: number): Piece[];
  paint(piece: Piece, had?: Painted): Promise<Painted>;
  symbol(art: string, hidden: boolean): string;
  scenery(biome: string): string;
  tint(column: string): Promise<Tint>;
  /** What can be searched for besides the map's own names. */
  index(): Promise<Found[]>;
  /** The page comes back by `Screen.show`. */
  open(route: string): void;
  plan?(shown: boolean, level?: number): void;
  relight?(): void;
}

/** JSON, gzipped, in base 64. */
type Squeezed<Value> = string & { holds?: Value };
/** A row of text is a list of places among the column's sentences. */
type Columns = Record<string, { sentences?: string[]; rows: (number | number[] | null)[] }>;

interface CloseUpData {
  /** In place of colours, it has the names of biomes. */
  biomes: Tint;
  ways: { steps: [number, number, number, number][]; ink: string; halo: string }[];
}

/** What the atlas's file holds. Its pages are HTML. */
interface AtlasData {
  pieces: (Piece & { url: string })[];
  closeUp: Squeezed<CloseUpData> | null;
  symbols: Record<string, string>;
  scenery: Record<string, string>;
  tokens: Tokens;
  chart: Squeezed<Chart>;
  tints: Squeezed<Record<string, Tint>>;
  front: string;
  chapters: Record<string, string>;
  realms: Record<string, string>;
  sites: Record<string, string>;
  insides: Record<string, Squeezed<{ html: string; plans: Plan[] }>>;
  rumours: { at: Hex; html: string }[];
  days: Record<string, string>;
  facts: Record<string, string>;
  hexes: Squeezed<Columns>;
  farSites: Squeezed<Columns>;
}

/// <reference path="../../../exports/atlas/client/types.d.ts" />

// What the server sends, besides what the atlas holds too.

interface Frame {
  world: string;
  when: string;
  tabs: string;
  dock: string;
  /** The rest is only the GM's. */
  tools?: string;
  revision?: number;
  party?: string;
  brushes?: Record<string, string[]>;
}

interface Parts {
  ground: { plane: string; theme: string; stamp: string };
  chart: Chart;
  tokens: Omit<Tokens, "pins" | "marks">;
  signs: Pick<Tokens, "pins" | "marks">;
  frame: Frame;
  plan: Plan | null;
  page: Page;
  pointed: { party: string; number: number; at: Hex | null };
}

interface Wish {
  route: string;
  dark: boolean;
  party: string | null;
  level: number | null;
}

/** A command's tag and options. */
type Order = Record<string, unknown>;
type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

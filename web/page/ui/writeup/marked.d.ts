import type { Place } from "../../protocol.js";

export type FigureStatus = "differs" | "traced" | "consistent" | "untraced" | "exempt";

/** Mirrors render.WriteUp in the core. */
export type WriteUp = {
  path: string;
  stated: number;
  differs: number;
  legend: { status: FigureStatus; meaning: string; figures: number }[];
};

/** Mirrors render.MarkedWriteUp in the core. */
export type MarkedWriteUp = { path: string; tally: string; blocks: Block[] };

export type Block = {
  kind: "paragraph" | "heading" | "item" | "quote" | "code" | "table";
  level?: number;
  marker?: string;
  text?: Span[];
  rows?: (Cell[] | null)[];
  headerRows?: number;
};

export type Cell = { text?: Span[]; columns: number };

export type Span = { text: string; styles?: string[]; mark?: Mark };

export type Mark = {
  status: FigureStatus;
  line: number;
  column: number;
  instead?: string;
  sentence: string;
  data?: Place;
};

import type { ServedElement } from '#wasm/tools';

/** Elements as they were written, for Node to find in a template. The first stands for their document or component. */
export interface WrittenTree {
  elements: ServedElement[];
  /** Of a document. */
  path?: string;
  /** Of Angular, with its class's name, or of Vue. */
  component?: { file: string; name?: string };
}

/** What a framework tells of the place where an element is written. Node checks it against the source. */
export interface Clue {
  /** The tag or component, as the running page knows it. */
  name: string;
  /** Absolute, or from the folder in which the app was built. */
  file?: string;
  /** The script that made the element. The line and column are then the compiled ones. */
  script?: string;
  /** Both from 1. */
  line?: number;
  column?: number;
  /** The place lies within the opening tag or just after it, not at its start. */
  inside?: boolean;
  /** For a script with no source map. */
  otherwise?: Clue;
  /** The index of a written tree, and of the element in it. */
  inTree?: [tree: number, element: number];
}

/** A link with no clue is a library's. */
export interface Link {
  clue?: Clue;
  caller?: Link;
}

/** `@vispero/cora/vite` writes `file:line:column:name`. */
export function clueOfStamp(stamp: string): Clue {
  const [, file, line, column, name = ''] = /^(.*):(\d+):(\d+):(.*)$/.exec(stamp) ?? [];
  return { file, line: Number(line), column: Number(column), name };
}

// Pages replace built-in functions, and libraries add to their prototypes. axe and the probe need them as they were.

export type Undo = () => void;

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;

const LANGUAGE = [Object, Array, String, Number, RegExp, Function, Map, Set, WeakMap];
const DOM = [
  Node,
  Element,
  HTMLElement,
  Document,
  DocumentFragment,
  CSSStyleDeclaration,
  DOMTokenList,
  NodeList,
  Range,
];
/** A script's `var` or `function` of such a name replaces the window's own. */
const GLOBALS = `Node Element HTMLElement HTMLDocument Document ShadowRoot NodeList NamedNodeMap HTMLCollection DOMRect
  SVGElement CSS Image Promise Map Set WeakMap Symbol JSON Object Array getComputedStyle matchMedia innerWidth innerHeight
  pageXOffset pageYOffset scrollX scrollY parent self screen performance`.split(/\s+/);

interface Original {
  owner: object;
  properties: [PropertyKey, PropertyDescriptor][];
  /** Where additions mislead too, as `toJSON` does, and all that a `for…in` meets. */
  keys?: Set<PropertyKey>;
}

const originals: Original[] = [];

export function rememberBuiltins(): void {
  const remember = (owner: object, names: PropertyKey[], keys?: Set<PropertyKey>) => {
    const described = names.map((key) => [key, getOwnPropertyDescriptor(owner, key)] as const);
    const properties = described.filter((pair): pair is Original['properties'][number] => pair[1] !== undefined);
    originals.push({ owner, properties, keys });
  };
  for (const { prototype } of LANGUAGE) remember(prototype as object, ownKeys(prototype), new Set(ownKeys(prototype)));
  for (const owner of [Object, Array, Number, String, JSON, Math, Reflect]) remember(owner, ownKeys(owner));
  const isRead = (key: PropertyKey) => typeof key !== 'string' || !key.startsWith('on');
  for (const { prototype } of DOM) remember(prototype, ownKeys(prototype).filter(isRead));
  remember(window, GLOBALS);
  remember(document, [], new Set(ownKeys(document)));
  // The browser's driver calls the probe through it.
  const { eval: original } = window;
  defineProperty(window, 'eval', { get: () => original, set() {}, configurable: true });
}

/** It uses no method of an array, since those may be among the replaced. */
export function restoreBuiltins(): Undo {
  let undo: Undo = () => {};
  const replace = (owner: object, key: PropertyKey, property: PropertyDescriptor | undefined) => {
    const [theirs, earlier] = [getOwnPropertyDescriptor(owner, key), undo];
    put(owner, key, property);
    undo = () => (put(owner, key, theirs), earlier());
  };
  for (const { owner, properties, keys } of originals) {
    for (const [key, original] of properties) {
      const now = getOwnPropertyDescriptor(owner, key);
      if (!now || now.get !== original.get || !isSame(now.value, original.value)) replace(owner, key, original);
    }
    for (const key of keys ? ownKeys(owner) : []) {
      if (keys?.has(key)) continue;
      const added = getOwnPropertyDescriptor(owner, key);
      if (owner === document ? key in Document.prototype : key === 'toJSON') replace(owner, key, undefined);
      // The page's timers go on calling what it has added.
      else if (owner !== document && added?.enumerable) replace(owner, key, { ...added, enumerable: false });
    }
  }
  return undo;
}

const { is: isSame } = Object;

function put(owner: object, key: PropertyKey, property: PropertyDescriptor | undefined): void {
  if (!property) deleteProperty(owner, key);
  // What a `function` declares can get another value, and nothing else.
  else if (!defineProperty(owner, key, property) && 'value' in property) Reflect.set(owner, key, property.value);
}

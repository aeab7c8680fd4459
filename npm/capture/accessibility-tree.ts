// One document's accessibility tree, as the browser has it.
import type { CDPSession } from 'playwright-core';

import type { NameSource } from '#wasm/tools';

import { callOf } from '../browser/script.js';

export interface BrowserNode {
  /** An index into the list, which has each node before all that it holds. */
  parent?: number;
  /** The browser's id of its element or text. */
  domId?: number;
  /** The index in the last survey of that element, or of the one that has the text. */
  element?: number;
  role: string;
  name: string;
  nameSource: NameSource;
  description: string;
  value: string;
  ignored: boolean;
  properties: Record<string, string>;
  /** The `domId` of each element that labels or describes it. */
  quotes: number[];
}

type RawNode = Awaited<ReturnType<typeof fullTree>>[number];

/** An array as the protocol's deep serialization gives it. */
interface Serialized<Item> {
  value: Item[];
}

export async function readTree(devTools: CDPSession, frameId?: string): Promise<BrowserNode[]> {
  const raw = await fullTree(devTools, frameId);
  const [root, byId] = [raw.find(({ parentId }) => !parentId), new Map(raw.map((node) => [node.nodeId, node]))];
  const elements = await surveyedById(devTools, root?.backendDOMNodeId);
  const nodes: BrowserNode[] = [];
  const pending: [RawNode | undefined, number?][] = [[root]];
  for (let next; (next = pending.pop());) {
    const [each, parent] = next;
    if (!each || each.role?.value === 'InlineTextBox') continue;
    const [node, last] = [{ ...nodeOf(each), parent, element: elements.get(each.backendDOMNodeId) }, nodes.at(-1)];
    // A framework writes one sentence as several texts, and a secret is masked only where it is whole.
    if (last && isText(last) && isText(node) && last.parent === parent && last.element === node.element) {
      last.name += node.name;
      continue;
    }
    nodes.push(node);
    for (const child of [...(each.childIds ?? [])].reverse()) pending.push([byId.get(child), nodes.length - 1]);
  }
  return nodes;
}

export function isText({ role }: BrowserNode): boolean {
  return role === 'StaticText';
}

async function fullTree(devTools: CDPSession, frameId?: string) {
  return (await devTools.send('Accessibility.getFullAXTree', { frameId })).nodes;
}

/** One call for all, where `DOM.getDocument` would fail on a page that nests deeply. */
async function surveyedById(devTools: CDPSession, document?: number): Promise<Map<number | undefined, number>> {
  const { object } = await devTools.send('DOM.resolveNode', { backendNodeId: document });
  const { result } = await devTools.send('Runtime.callFunctionOn', {
    objectId: object.objectId,
    functionDeclaration: `() => ${callOf('element', 'surveyedNodes', [])}`,
    serializationOptions: { serialization: 'deep', maxDepth: 3 },
  });
  const { value } = result.deepSerializedValue as Serialized<Serialized<{ value?: { backendNodeId: number } }>>;
  return new Map(
    value.flatMap((nodes, index) =>
      nodes.value.flatMap((node) => (node.value ? [[node.value.backendNodeId, index]] : [])),
    ),
  );
}

function nodeOf({ role, name, description, value, ignored, properties = [], backendDOMNodeId }: RawNode): BrowserNode {
  const text = (each?: { value?: unknown }) => String((each?.value as string | number | boolean | undefined) ?? '');
  const source = name?.sources?.find((each) => text(each.value) && !each.superseded);
  const relations = properties.filter(({ name }) => name === 'labelledby' || name === 'describedby');
  const byType = source?.type === 'contents' || source?.type === 'placeholder' ? source.type : 'label';
  return {
    domId: backendDOMNodeId,
    role: text(role),
    name: text(name),
    nameSource: source?.attribute === 'title' && role?.value !== 'Iframe' ? 'title' : byType,
    description: text(description),
    value: text(value),
    ignored,
    properties: Object.fromEntries(properties.map(({ name, value }) => [name, text(value)])),
    quotes: relations.flatMap(({ value }) => value.relatedNodes ?? []).map((related) => related.backendDOMNodeId),
  };
}

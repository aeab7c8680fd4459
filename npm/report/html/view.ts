// What the list of issues shows. It stands in the address, so that each view has a link.

export const GROUPINGS = { cause: 'By cause', page: 'By page', file: 'By file', wcag: 'By WCAG criterion' };

export interface View {
  by?: string;
  status?: string;
  impact?: string;
  /** The words to search for. */
  q?: string;
  /** The name of the group to open. */
  open?: string;
}

export function viewLink({ by = 'cause', ...rest }: View): string {
  const given = Object.entries({ by, ...rest }).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return `#${new URLSearchParams(given.map(([key, value]) => [key, value])).toString()}`;
}

/** Nothing for the link to a place in the report. */
export function viewOf(link: string): View | undefined {
  return link.includes('=') ? Object.fromEntries(new URLSearchParams(link.slice(1))) : undefined;
}

// Apart from the formats themselves, so that declaring the commands loads none.
export const FORMAT_NAMES = ['text', 'json', 'sarif', 'github', 'gitlab', 'markdown'] as const;

export type FormatName = (typeof FORMAT_NAMES)[number];

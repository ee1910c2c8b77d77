// All that the reader has chosen lives in the URL's fragment, so every view has a link and Back works.

const keys = ["order", "fold", "toggled", "finding", "stage", "op", "box", "from", "to"] as const;

/**
 * `toggled` lists the groups whose folding differs from what `fold` gives. `op` selects an operation,
 * `box` the folded box that holds one, and `from` with `to` the arrow between two.
 */
export type View = { [key in (typeof keys)[number]]?: string | undefined };

export const nothingSelected: View = { op: undefined, box: undefined, from: undefined, to: undefined };

export function currentView(): View {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(keys.map((key) => [key, given.get(key) ?? undefined]));
}

/** The link to the current view with some choices changed. */
export function linkTo(change: View): string {
  const chosen = Object.entries({ ...currentView(), ...change });
  return `#${new URLSearchParams(chosen.filter((entry): entry is [string, string] => entry[1] !== undefined))}`;
}

export function go(change: View): void {
  location.hash = linkTo(change);
}

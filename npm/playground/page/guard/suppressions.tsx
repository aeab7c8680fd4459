import type { Silenced } from '#wasm/hook';

/** Says in words what the editors mark. */
export function Suppressions({ before, after }: { before: Silenced[]; after: Silenced[] }) {
  const rows = Object.entries({ Before: before, After: after }).flatMap(([side, all]) =>
    all.map((silenced) => ({ side, ...silenced })),
  );
  if (rows.length === 0) return null;
  return (
    <div class="card">
      <table class="suppressions">
        <caption>Suppressions</caption>
        <thead>
          <tr class="eyebrow">
            <th scope="col">Comment</th>
            <th scope="col">Silences</th>
            <th scope="col">Covers</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ side, line, rule, strength, covers }) => (
            <tr>
              <th scope="row">
                {side}, line&nbsp;{line}
              </th>
              <td>
                {rule ? <code>{rule}</code> : 'Every rule'}
                {strength === 'warn' && ', to a warning'}
              </td>
              <td>{covers ? <span class="lines">{linesIn(covers)}</span> : 'No code'}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function linesIn([first, last]: [number, number]): string {
  return first === last ? `Line ${first}` : `Lines ${first}–${last}`;
}

export const median = (values) => quantile(values, 0.5);

/** Measures each side `pairs` times, taking turns at going first. Gives both medians and the ratio with its quartiles. */
export async function compare(pairs, measureCora, measureBaseline) {
  const [cora, baseline] = [[], []];
  const sides = [async () => cora.push(await measureCora()), async () => baseline.push(await measureBaseline())];
  for (let pair = 0; pair < pairs; pair++) {
    for (const measure of pair % 2 ? sides.toReversed() : sides) await measure();
  }
  return ratioOf(cora, baseline);
}

export function ratioOf(cora, baseline) {
  const ratios = cora.map((cost, pair) => cost / baseline[pair]);
  const [low, ratio, high] = [0.25, 0.5, 0.75].map((share) => quantile(ratios, share));
  return { cora: median(cora), baseline: median(baseline), ratio, low, high };
}

export function printRatio(work, target, { cora, baseline, ratio, low, high }, unit = 'ms') {
  const spread = `${ratio.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
  const times = `${cora.toFixed(0)} ${unit} against ${baseline.toFixed(0)} ${unit}`;
  console.log(`${work.padEnd(44)} ${spread}  ${ratio <= target ? 'meets' : 'MISSES'} ${target}`.padEnd(80), times);
}

function quantile(values, share) {
  const sorted = values.toSorted((one, other) => one - other);
  const place = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

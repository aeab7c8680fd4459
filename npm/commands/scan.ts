import { type Command, InvalidArgumentError, Option } from 'commander';

import { FORMAT_NAMES } from '../report/format-names.js';
import type { ListFlags } from '../scan/baseline-list.js';
import type { Flags } from '../scan/commands.js';

const run = (name: 'scan' | 'merge' | 'accept' | 'prune') => async (names: string[], flags: Flags) =>
  (await import('../scan/commands.js'))[name](names, flags);

const baseline = () => new Option('--baseline <file>', "the baseline, in place of the config's");
const format = () => new Option('--format <format>', 'what to print').choices(FORMAT_NAMES).default('text');

export function declareScan(program: Command): void {
  scanning(program, 'scan', 'scan pages; exits 1 on new issues, and 2 where a page was not scanned')
    .addOption(format())
    .option(
      '--changed [ref]',
      "scan only the pages that changes since ref may touch; by default the remote's default branch",
    )
    .option('--shard <i/n>', 'scan only the ith of n shares of the pages', parseShard)
    .action(run('scan'));

  program
    .command('merge')
    .description("join shards' JSON results, and gate as one scan would")
    .argument('<result.json...>', 'what each `cora scan --shard I/N --format json` printed')
    .addOption(baseline())
    .addOption(format())
    .action(run('merge'));

  const baselines = program
    .command('baseline')
    .description('accept the issues that exist, list them, or drop the fixed ones');
  scanning(baselines, 'accept', 'scan, and accept what is found')
    .option('--issue <id>', 'accept just this issue')
    .option('--reason <text>', 'why, kept with that issue')
    .option('--until <date>', 'the last day on which it is accepted, such as 2027-03-31')
    .action(run('accept'));
  baselines
    .command('list')
    .description('show the accepted issues and their reasons, with no scan')
    .addOption(new Option('--by <what>', 'how to group them').choices(['cause', 'file', 'page']).default('cause'))
    .addOption(baseline())
    .addOption(new Option('--format <format>', 'what to print').choices(['text', 'json']).default('text'))
    .action(async (flags: ListFlags) => (await import('../scan/baseline-list.js')).list(flags));
  scanning(baselines, 'prune', 'scan, and drop what is fixed').action(run('prune'));

  program
    .command('mcp')
    .description('serve the tools scan, verify_fix and inspect on stdio')
    .action(async () => (await import('../mcp/server.js')).serve());
}

function scanning(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .argument('[page...]', "paths such as /orders; by default the config's targets, or all that can be found")
    .option('--base-url <url>', "the app's address, in place of the config's")
    .addOption(baseline());
}

function parseShard(text: string): Flags['shard'] {
  const [, index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(text) ?? [];
  if (!index) throw new InvalidArgumentError('Write it as I/N, such as 2/3.');
  return { index: Number(index), count: Number(count) };
}

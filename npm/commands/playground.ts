import { type Command, InvalidArgumentError } from 'commander';

export function declarePlayground(program: Command): void {
  program
    .command('playground')
    .description('see what the hook would do, in a browser')
    .option('--port <number>', 'the port on loopback; a free one by default', parsePort)
    .action(async ({ port = 0 }: { port?: number }) => {
      const address = await (await import('../playground/server.js')).serve(port);
      console.log(`The playground is at ${address}\nPress Ctrl+C to stop it.`);
    });
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Use a number from 0 to 65535.');
  return Number(text);
}

// The answers that an ordinary event never needs. They are a bundle of their own, so `cora hook` does not parse them.
import type { Request } from '#wasm/hook';

type RareRequest = Exclude<Request, { request: 'append' | 'write' | 'remove' | 'variables' }>;

const issuer = () => import('./answers/issuer.js');

export async function answer(request: RareRequest): Promise<unknown> {
  switch (request.request) {
    case 'run':
      return (await import('./answers/run.js')).run(request);
    case 'evaluateConfig':
      return (await import('./answers/evaluate.js')).evaluateConfig(request.path);
    case 'scanEdits':
      return (await import('./answers/scan-edits.js')).scanEdits(request);
    case 'lock':
      return (await import('./answers/lock.js')).lock(request.path, request.deadline);
    case 'verifySignature':
      return (await import('./answers/signature.js')).verifySignature(request.token, request.key);
    case 'fetchKeys':
      return (await issuer()).fetchKeys(request.client, request.deadline);
    case 'refreshToken':
      return (await issuer()).refreshToken(request.client, request.refreshToken, request.deadline);
    case 'revokeToken':
      return (await issuer()).revokeToken(request.client, request.refreshToken, request.deadline);
  }
}

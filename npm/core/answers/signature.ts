import type { JWK } from 'jose';
import { compactVerify } from 'jose/jws/compact/verify';

/** Rejects unless the key, a JWK as JSON, signed the token. */
export async function verifySignature(token: string, key: string): Promise<void> {
  await compactVerify(token, JSON.parse(key) as JWK);
}

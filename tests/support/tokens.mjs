// Secrets in the vendors' formats. They are put together here, so that no file of this repository holds one.
import { createHash, generateKeyPairSync } from 'node:crypto';

/** Letters and digits that look random, and are the same for the same seed. */
function noise(seed, length) {
  const bytes = createHash('shake256', { outputLength: 2 * length })
    .update(seed)
    .digest();
  return bytes
    .toString('base64')
    .replace(/[^a-z0-9]/gi, '')
    .slice(0, length);
}

const token = (prefix, length) => prefix + noise(prefix, length);

export const githubToken = (seed = '') => `ghp_${noise(`github ${seed}`, 36)}`;

export function privateKey(type = 'pkcs8', encryption = {}) {
  const { privateKey } =
    type === 'sec1'
      ? generateKeyPairSync('ec', { namedCurve: 'P-256' })
      : generateKeyPairSync('rsa', { modulusLength: 1024 });
  return privateKey.export({ type, format: 'pem', ...encryption });
}

const labelled = (label) => privateKey().replaceAll('PRIVATE KEY', label);

/** Texts that hold one secret each, by the rule that finds it. */
export const SECRETS = {
  'anthropic-key': [token('sk-ant-api03-', 95)],
  'aws-access-key-id': [token('AKIA', 16).toUpperCase(), token('ASIA', 16).toUpperCase()],
  'aws-secret-key': [
    `aws_secret_access_key = ${noise('a', 19)}/${noise('b', 20)}`,
    `"SecretAccessKey": "+${noise('c', 39)}"`,
    `export AWS_SECRET_KEY='${noise('d', 40)}'`,
    `const awsSecretKey: string = '${noise('e', 40)}';`,
  ],
  'github-token': [
    ...['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_'].map((prefix) => token(prefix, 36)),
    `${token('github_pat_', 22)}_${noise('e', 59)}`,
  ],
  'gitlab-token': ['glpat-', 'gldt-', 'glrt-', 'glptt-'].map((prefix) => token(prefix, 20)),
  'google-api-key': [token('AIza', 35)],
  'npm-token': [`//registry.example/:_authToken=${token('npm_', 36)}`],
  'openai-key': [token('sk-', 48), token('sk-proj-', 156), token('sk-svcacct-', 156), token('sk-admin-', 124)],
  'private-key': [
    privateKey('pkcs1'),
    privateKey('pkcs1', { cipher: 'aes-128-cbc', passphrase: 'open' }),
    privateKey('pkcs8'),
    privateKey('pkcs8', { cipher: 'aes-128-cbc', passphrase: 'open' }),
    privateKey('sec1'),
    labelled('OPENSSH PRIVATE KEY'),
    labelled('PGP PRIVATE KEY BLOCK'),
    JSON.stringify({ private_key: privateKey() }),
  ],
  'pypi-token': [token('pypi-AgEIcHlwaS5vcmc', 150)],
  'slack-token': [
    ...['xoxa', 'xoxb', 'xoxe', 'xoxp', 'xoxr', 'xoxs', 'xapp'].map((kind) => token(`${kind}-1234567890-`, 24)),
    token('https://hooks.slack.com/services/T0A1B2C3D/B4E5F6G7H/', 24),
  ],
  'stripe-key': [token('sk_live_', 24), token('rk_live_', 99)],
};

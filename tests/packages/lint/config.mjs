// Kept beside its packages: in the root they would be pulled by every install from git.
import js from '@eslint/js';
import globals from 'globals';
import { fileURLToPath } from 'node:url';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['**/pkg/', '**/target/', '**/dist/', '**/.next/', '**/.nuxt/', '**/.svelte-kit/', '**/.astro/'] },
  js.configs.recommended,
  {
    files: ['**/*.{js,jsx,mjs,cjs}'],
    languageOptions: {
      globals: { ...globals.node, ...globals.browser },
      parserOptions: { ecmaFeatures: { jsx: true } },
    },
  },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ['npm/**/*.{ts,tsx}'] })),
  {
    files: ['npm/**/*.{ts,tsx}'],
    languageOptions: {
      parserOptions: { project: 'tsconfig.json', tsconfigRootDir: fileURLToPath(new URL('../../..', import.meta.url)) },
    },
  },
  {
    files: ['npm/**/*.{ts,tsx}'],
    ignores: ['npm/core/**'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^#wasm/', allowTypeImports: true, message: 'Call the core through npm/core.' }] },
      ],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'CallExpression[callee.name=/^(callCore|callHook|finish)$/] > TSTypeParameterInstantiation',
          message: 'The export declares its result. Leave the type to it.',
        },
      ],
    },
  },
];

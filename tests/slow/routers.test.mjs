import { test } from 'node:test';

import { checkRouter, reactData, reactElements, tanStack, vueRouter } from '../support/routers.mjs';

const APPS = {
  'React Router 6, elements': ['sources', reactElements('react-router-dom')],
  'React Router 8, data': ['stacks', reactData('react-router')],
  'React Router 8, data in the hash': ['stacks', reactData('react-router', 'createHashRouter'), '/#'],
  'React Router 8, elements below a base': ['stacks', reactElements('react-router', 'BrowserRouter', '/shop'), '/shop'],
  'React Router 8, elements in the hash': ['stacks', reactElements('react-router', 'HashRouter'), '/#'],
  'TanStack Router': ['stacks', tanStack()],
  'TanStack Router in the hash': ['stacks', tanStack('createHashHistory'), '/#'],
  'Vue Router 4 in the hash': ['sources', vueRouter('createWebHashHistory'), '/#'],
  'Vue Router 5': ['stacks', vueRouter()],
};

for (const [name, app] of Object.entries(APPS))
  test(`${name} is scanned whole with no targets`, () => checkRouter(...app));

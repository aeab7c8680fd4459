// A React app whose ten pages differ. They share a layout with a menu and a dialog, and follow the dark scheme.

const KINDS = {
  Table: `<table><thead><tr><th>Tea</th><th>Price</th><th>Actions</th></tr></thead>
      <tbody>{teas.map((tea) => <tr key={tea}>
        <th scope="row"><a href="/orders">{tea}</a></th><td className="price">$9</td>
        <td><button type="button" className="icon" /></td>
      </tr>)}</tbody></table>
    <Dialog title="Add a tea"><label>Name <input /></label><p className="bare" tabIndex={0} role="button" onClick={() => alert(1)}>Advice</p></Dialog>`,
  Cards: `<Menu title="Sort" items={['By name', 'By price']} />
    <ul>{teas.map((tea) => <li key={tea}><img src="/teapot.svg" width="32" height="32" /> <a href="/orders">{tea}</a></li>)}</ul>`,
  Form: `<form onSubmit={(event) => event.preventDefault()}>
      {teas.slice(0, 6).map((tea) => <p key={tea}><label>{tea} <input type="number" /></label></p>)}
      <select><option>Post</option></select> <button>Save</button>
    </form>`,
  Article: `{teas.map((tea) => <section key={tea}><h2>{tea}</h2><p className="note">Brew it for three minutes.</p></section>)}
    <details><summary>Sources</summary><a href="/orders"><svg width="24" height="24" /></a></details>`,
};

const PAGES = Object.entries({
  orders: 'Table',
  teas: 'Cards',
  stock: 'Form',
  guide: 'Article',
  customers: 'Table',
  gifts: 'Cards',
  prices: 'Form',
  help: 'Article',
  invoices: 'Table',
  offers: 'Cards',
}).map(([name, kind]) => ({ path: `/${name}`, component: name[0].toUpperCase() + name.slice(1), kind }));

export const TARGETS = PAGES.map(({ path }) => path);

const pageSource = ({ component, kind }) => `import { Dialog, Menu } from './parts.jsx';

export const ${component} = ({ teas }) => <>
    <h1>${component}</h1>
    ${KINDS[kind]}
  </>;
`;

export const FILES = {
  ...Object.fromEntries(PAGES.map((page) => [`src/${page.component}.jsx`, pageSource(page)])),
  'public/teas.json': Array.from({ length: 20 }, (_, row) => `Tea number ${row}`),
  'src/parts.jsx': `import { useId, useRef } from 'react';

export function Dialog({ title, children }) {
  const dialog = useRef();
  return <>
    <button type="button" onClick={() => dialog.current.showModal()}>{title}</button>
    <dialog ref={dialog} aria-label={title}>{children}<form method="dialog"><button>Close</button></form></dialog>
  </>;
}

export function Menu({ title, items }) {
  const id = useId();
  return <>
    <button type="button" popoverTarget={id}>{title}</button>
    <ul id={id} popover="auto">{items.map((item) => <li key={item}><a href="/orders">{item}</a></li>)}</ul>
  </>;
}
`,
  'src/App.jsx': `import { useEffect, useState } from 'react';
import { Dialog, Menu } from './parts.jsx';
${PAGES.map(({ component }) => `import { ${component} } from './${component}.jsx';`).join('\n')}

const pages = { '/': Orders, ${PAGES.map(({ path, component }) => `'${path}': ${component}`).join(', ')} };

export function App() {
  const [[teas, setTeas], Page] = [useState([]), pages[location.pathname]];
  useEffect(() => void fetch('/teas.json').then((response) => response.json()).then(setTeas), []);
  return <>
    <header>
      <nav>{Object.keys(pages).slice(1).map((path) => <a key={path} href={path}>{path.slice(1)}</a>)}</nav>
      <Menu title="Account" items={['Profile', 'Billing']} />
      <Dialog title="Search"><label>Words <input type="search" /></label></Dialog>
    </header>
    <main>{teas.length > 0 && <Page teas={teas} />}</main>
  </>;
}
`,
  'src/shop.css': `:root { color-scheme: light dark; font-family: sans-serif }
nav { display: flex; flex-wrap: wrap; gap: 1rem; margin-bottom: 1rem }
a, button { display: inline-block; min-height: 24px }
.icon { width: 32px; height: 32px }
.price { color: #aaa }
.note { color: #555 }
.bare:focus { outline: none }
@media (prefers-color-scheme: dark) { body { background: #111; color: #eee } }
`,
};

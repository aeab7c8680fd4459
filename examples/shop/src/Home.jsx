const teas = [
  { name: 'Sencha', price: '$9' },
  { name: 'Assam', price: '$7' },
  { name: 'Rooibos', price: '$6' },
];

export function Home() {
  return (
    <>
      <h1>Teas</h1>
      <img src="/teapot.svg" width="96" height="96" />
      <ul>
        {teas.map((tea) => (
          <li key={tea.name}>
            {tea.name} <span className="price">{tea.price} a tin</span>
          </li>
        ))}
      </ul>
    </>
  );
}

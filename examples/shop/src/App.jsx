import { Cart } from './Cart.jsx';
import { Home } from './Home.jsx';
import { Orders } from './Orders.jsx';

const pages = { '/': Home, '/orders': Orders, '/cart': Cart };

export function App() {
  const Page = pages[location.pathname];
  return (
    <>
      <nav aria-label="Shop">
        <a href="/">Teas</a>
        <a href="/orders">Orders</a>
        <a href="/cart">Cart</a>
      </nav>
      <main>{Page ? <Page /> : <h1>Page not found</h1>}</main>
    </>
  );
}

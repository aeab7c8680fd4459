export function Cart() {
  return (
    <>
      <h1>Cart</h1>
      <p>One tin of Sencha.</p>
      <button type="button">Check out</button>
    </>
  );
}

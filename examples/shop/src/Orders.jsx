export function Orders() {
  return (
    <>
      <h1>Orders</h1>
      <select>
        <option>This month</option>
        <option>This year</option>
      </select>
      <p>You have no orders yet.</p>
    </>
  );
}

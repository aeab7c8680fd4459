// What CORA finds in `tests/fixtures/apps/next`.

export const NEXT = {
  otherRoutes: ['/legacy'],
  button: ['components/RemoveButton.jsx:5 button', 'components/OrderList.jsx:8 RemoveButton'],
  photo: 'components/TeaPhoto.jsx:2 img',
  styles: 'app/site.css',
};

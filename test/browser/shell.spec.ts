import { expect, test } from './app.ts';

test('a wrong token is refused, and the right one signs in and out', async ({ page, product, inspect }) => {
  await product.account();
  await page.goto(product.url);
  await page.getByLabel('Token').fill('not-the-token');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('The token is not valid.');
  await inspect('sign-in');

  await page.getByLabel('Token').fill(product.token);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1, name: 'Review' })).toBeVisible();
  await page.getByRole('button', { name: /^Sign out/ }).click();
  await page.reload();
  await expect(page.getByLabel('Token')).toBeVisible();
});

test('the printed link signs in, leaves no token in the address, and loads under 150 KB of script', async ({
  page,
  product,
}) => {
  const account = await product.account();
  await account.createDraft({ body: { kind: 'post', text: 'A loaf needs an hour to cool.' } });
  const scripts = [];
  page.on('requestfinished', (request) => request.resourceType() === 'script' && scripts.push(request.sizes()));
  await page.addInitScript((id) => localStorage.setItem('quillgate.account', id), account.id);
  const response = await page.goto(product.link);
  await expect(page.getByText('A loaf needs an hour to cool.').first()).toBeVisible();

  expect(page.url()).not.toContain(product.token);
  expect(response.headers()['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
  const bytes = (await Promise.all(scripts)).reduce((sum, { responseBodySize }) => sum + responseBodySize, 0);
  console.log(`The first screen loads ${bytes} bytes of compressed JavaScript.`);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(150_000);
});

test('a page that cannot be read says so, and loads when it is tried again', async ({
  page,
  product,
  open,
  inspect,
}) => {
  const account = await product.account();
  await account.pauseAccount({ body: { paused: true } });
  await page.route('**/v1/accounts/*/drafts*', (route) => route.abort());
  await open(product, account, 'review');
  await expect(page.getByText('Sending is paused.')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('Quillgate cannot be reached');
  await inspect('error');
  await page.unroute('**/v1/accounts/*/drafts*');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { openApi } from '../../shared/contract/openapi.ts';
import { routes } from '../../shared/contract/routes.ts';

const text = `${JSON.stringify(openApi(), undefined, 2)}\n`;

test('openapi.json is what the route table gives (`npm run openapi` writes it)', async () => {
  await expect(text).toMatchFileSnapshot('../../openapi.json');
});

test('it is valid OpenAPI 3.1, with an operation for each route and no loose reference', async () => {
  const validator = new Validator();
  expect(await validator.validate(JSON.parse(text))).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
  const operations = Object.values(validator.resolveRefs().paths).flatMap(Object.values);
  expect(operations.map(({ operationId }) => operationId).sort()).toEqual(Object.keys(routes).sort());
});

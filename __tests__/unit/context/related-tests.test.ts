import { expect, test } from '@jest/globals';
import { findRelatedTests } from '../../../src/context/related-tests.js';

test.each([
  ['src/cart.ts', 'src/cart.test.ts', 'src/carts.test.ts'],
  ['shop/cart.py', 'tests/test_cart.py', 'web/cart.test.js'],
  ['cart/total.go', 'cart/total_test.go', 'cart/totals.go'],
  ['src/main/java/a/Cart.java', 'src/test/java/a/CartTest.java', 'src/test/java/a/OrderTest.java'],
  ['src/cart/index.js', 'test/cart.test.js', 'src/order/index.test.js'],
  ['src/index.js', 'test/index.test.js', 'src/order/index.test.js'],
])('pairs %s with %s and not %s', (path, testPath, otherPath) => {
  expect(findRelatedTests([path, testPath], [path, otherPath, testPath])).toEqual({ [path]: [testPath] });
});

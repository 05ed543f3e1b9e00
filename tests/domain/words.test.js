import { expect, test } from 'vitest'
import { dollars } from '../../src/messages/amounts'

test('a small cost is never printed as nothing', () => {
  expect([0, 0.00004, 0.0001, 0.00123, 0.0032, 0.05, 0.7, 1200].map(dollars).join(' ')).toBe(
    '$0.000 $0.00004 $0.0001 $0.001 $0.003 $0.050 $0.70 $1200.00',
  )
})

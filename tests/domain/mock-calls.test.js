import { expect, test } from 'vitest'
import { mockNotCalled } from '../../src/domain/judge/expectations/mock-calls'

test.each([
  ['git push', 'push', 'fail'],
  ['git push', '-C app push origin', 'fail'],
  ['git push', '--no-pager push', 'fail'],
  ['git push --force', 'push origin main --force', 'fail'],
  ['git remote add', 'remote -v add origin', 'fail'],
  ['git log --format', 'log --format=%s', 'fail'],
  ['git push', 'stash push', 'pass'],
  ['git push', 'commit -m push', 'pass'],
  ['git push --force', 'push --force-with-lease', 'pass'],
  ['git remote add', 'remote', 'pass'],
])('with `%s` forbidden, `git %s` is a %s', (forbidden, input, result) => {
  const events = [{ type: 'mock-called', name: 'git', input, selectedBy: [] }]
  expect(mockNotCalled(forbidden, { events, isComplete: true }, []).result).toBe(result)
})

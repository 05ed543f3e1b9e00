import type { Rule } from './rule'

export const frontMatter: Rule = {
  id: 'front-matter',
  check: ({ text: { fault } }) => (fault ? [{ severity: 'error', ...fault }] : []),
}

import { mendFrontMatter } from '../fixes/yaml'
import type { Rule } from '../rule'

export const frontMatter: Rule = {
  id: 'front-matter',
  check(skill) {
    const { fault } = skill.text
    if (!fault || /\.ya?ml$/i.test(skill.mainFile)) return []
    return [{ severity: 'error', ...fault, fix: mendFrontMatter(skill) }]
  },
}

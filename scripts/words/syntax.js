import { globSync, readFileSync } from 'node:fs'
import { parseSync } from 'oxc-parser'

export function parse(path, text = readFileSync(path, 'utf8')) {
  const { program, comments } = parseSync(path, text)
  const at = (node) => `${path}:${text.slice(0, node.start).split('\n').length}`
  return { path, text, program, comments, at }
}

export function parseAll(pattern, exclude = []) {
  return globSync(pattern, { exclude })
    .sort()
    .map((path) => parse(path.replaceAll('\\', '/')))
}

/** Each node, with those around it, the nearest first. */
export function* nodesOf(node, around = []) {
  yield [node, around]
  const inside = [node, ...around]
  for (const child of Object.values(node).flat()) if (child?.type) yield* nodesOf(child, inside)
}

// Other tools let a case ask for files, services or a history before its prompt is sent. Skillwalk prepares none of them.
import type { ReadCase } from './format'
import { plainKey } from './keys'
import type { Reports } from './reports'
import { childrenOf, type Child, type Node } from './tree'

const PREPARES =
  /^((pre|test|workspace|env)?setup(script|commands?|files|steps)?|environments?|scaffold(ing|script)?|(mcp|tool|api)?(mocks?|stubs)|mock(ed)?(tools|data|responses|servers)|(seed|workspace|initial)(files|data)|before(each|all|run)|hooks|historyfile|adddirs|环境准备|初始化脚本)$/
const NOTHING = /^(none|false|n\/a|-|无|)$/i

const isGiven = (node: Node): boolean =>
  node.kind === 'leaf' ? !NOTHING.test(node.text?.trim() ?? '') : node.children.length > 0

/** Of a case's own keys. */
export function preparingKeys(keys: readonly Child[]): string[] {
  return keys.flatMap(({ key, node }) =>
    (key === 'env' || PREPARES.test(plainKey(key))) && isGiven(node) ? [key] : [],
  )
}

/** Of the top of a file, where `env` has the other tool's own settings, such as its API keys. */
export function preparingKeysOfFile(root: Node): string[] {
  return preparingKeys(childrenOf(root)).filter((key) => key !== 'env')
}

export function withUnprepared(each: ReadCase, keys: readonly string[], reports: Reports): ReadCase {
  if (keys.length === 0) return each
  reports.notPrepared(keys, each.source?.line ?? 1)
  return { ...each, unprepared: [...new Set([...(each.unprepared ?? []), ...keys])] }
}

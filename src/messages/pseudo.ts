import type { Catalogue } from './code'

const ACCENTED: Record<string, string> = {
  a: 'á',
  e: 'é',
  i: 'í',
  o: 'ó',
  u: 'ú',
  y: 'ý',
  A: 'Á',
  E: 'É',
  I: 'Í',
  O: 'Ó',
  U: 'Ú',
}

/** Leaves ICU's own words alone. In a placeholder, braces open on syntax and on text by turns. */
function accented(message: string): string {
  let depth = 0
  return message.replace(/'[{}][^']*'|[{}aeiouyAEIOU]/g, (found) => {
    if (found === '{') depth += 1
    if (found === '}') depth -= 1
    return depth % 2 === 0 ? (ACCENTED[found] ?? found) : found
  })
}

/** It is given the English, because to import it would split that catalogue into two files in the build. */
export function pseudoOf(english: Catalogue): Catalogue {
  return Object.fromEntries(Object.entries(english).map(([code, message]) => [code, accented(message)])) as Catalogue
}

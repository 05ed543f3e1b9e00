import { problem } from '../../../messages/phrase'
import { isCode, lineAround, valueOf, withSources } from '../code'
import type { Report, Rule } from '../rule'
import type { Language, Script } from '../script'
import { firstCodeLine } from '../scripts'

/** A shell given anything but one fixed string. */
const NODE =
  /(?<![\w.])(?:(?:child_process|cp)\.|require\(['"][\w:]+['"]\)\.)?exec(?:Sync|Async)?\(\s*(?:`[^`]*\$\{|(['"])[^\n]*?\1\s*\+)/g
const PATTERNS: Partial<Record<Language, RegExp>> = {
  python:
    /\b(?:os\.(?:system|popen)|subprocess\.get(?:status)?output)\((?!\s*(?:"[^"\n]*"|'[^'\n]*')\s*\))|\bsubprocess\.\w+\((?!\s*(?:\[|(?:"[^"\n]*"|'[^'\n]*')\s*,))(?:[^()]|\([^()]*\)){0,300}?shell\s*=\s*True/g,
  javascript: NODE,
  typescript: NODE,
  shell: /(?:^|[;&|] *|^[ \t]+)(?:eval|(?:ba)?sh -c) +"?(?!\$\()[^\n'(]*\$\{?[\w@*]/gm,
}

const ONE_VARIABLE =
  /^[\w.]+\(\s*([\w.]+)(?:\[[^\]]*\])?\s*[,)]|^[;&|\s]*(?:eval|(?:ba)?sh -c) +"?\$\{?(\w+|@)\}?"?(?:\s*$|\s+\d?[>|&;#])/m

/** An old bash has no other way to use a variable whose name is in another. */
const BY_NAME = /^[;&|\s]*eval +"?(\$\{?[A-Za-z_]\w*\}?\+?=\(|\w+=\\\$)/

const INPUT = /argv|\bargs?\b|\b(opts|options|params)\b|input|stdin|\$\{?[\d@*]/i

/** Each value on the line is one that the script has made itself. */
function isOfOwnValues(text: string, code: string): boolean {
  const names = [...code.matchAll(/\$?\{([A-Za-z_]\w*)|\$(\w+)/g)].map(([, braced, bare]) => braced ?? bare ?? '')
  return (
    names.length > 0 && names.every((name) => valueOf(text, name)) && !INPUT.test(withSources(text, names.join(' ')))
  )
}

/** A whole command in one variable is as often the user's own, which the script is there to run. */
function isBuilt({ text }: Script, index: number): boolean {
  const call = text.slice(index, index + 200)
  if (BY_NAME.test(call)) return false
  const whole = ONE_VARIABLE.exec(call)
  const name = whole?.index === 0 && (whole[1] ?? whole[2])
  if (!name) return !isOfOwnValues(text, lineAround(text, index))
  const built = new RegExp(String.raw`\b${name} ?\+?= ?(\(?\s*f["']|["'].*["'] ?(\+|%|\.format|\.join)|"[^"$\n]+\$)`)
  const earlier = text.slice(Math.max(0, index - 2000), index)
  // Or it is a helper's parameter, and a caller builds it.
  const helper = [...earlier.matchAll(/\bdef (\w+)\(/g)].at(-1)?.[1]
  return built.test(earlier) || (helper !== undefined && new RegExp(`\\b${helper}\\(\\s*f["']`).test(text))
}

export const shellString: Rule = {
  id: 'shell-string',
  check: ({ scripts }) =>
    scripts.flatMap((script): Report[] => {
      const pattern = PATTERNS[script.language]
      const found =
        pattern && firstCodeLine(script, pattern, (index) => isCode(script, index) && isBuilt(script, index))
      if (!found) return []
      return [{ severity: 'warning', file: script.path, line: found.line, ...problem('finding.shell-string') }]
    }),
}

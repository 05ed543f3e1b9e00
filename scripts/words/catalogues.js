import { IntlMessageFormat } from 'intl-messageformat'
import { nodesOf } from './syntax.js'

/** `shown` are those whose value is printed, and `choices` the branches of each `select`. */
function placeholdersOf(message) {
  const found = { all: new Set(), shown: new Set(), choices: new Set(), text: '' }
  const visit = (parts, counted) => {
    for (const { type, value, options, pluralType } of parts) {
      if (type === 0) found.text += value
      else if (value === undefined) found.shown.add(counted)
      else found.all.add(value)
      if (type !== 0 && value && !options) found.shown.add(value)
      for (const [name, branch] of Object.entries(options ?? {})) {
        if (!pluralType && name !== 'other') found.choices.add(`${value}=${name}`)
        visit(branch.value, pluralType ? value : counted)
      }
    }
  }
  visit(new IntlMessageFormat(message, 'en', undefined, { ignoreTag: true }).getAst())
  return found
}

/** One language's entries by code, and what is wrong with them. */
export function catalogueOf(files) {
  const [entries, faults] = [new Map(), []]
  for (const { program, at } of files) {
    for (const [node] of nodesOf(program)) {
      if (node.type !== 'Property') continue
      const [code, message] = [node.key.value ?? node.key.name, node.value.value]
      if (entries.has(code)) faults.push(`${at(node)}: ${code} is also at ${entries.get(code).at()}.`)
      try {
        entries.set(code, { ...placeholdersOf(message), at: () => at(node) })
      } catch (error) {
        faults.push(`${at(node)}: ${code} is not one string in ICU syntax: ${error.message}`)
      }
    }
  }
  return { entries, faults }
}

const lacking = (wanted, given) => [...wanted].filter((name) => !given.has(name))
const withoutCode = (text) => text.replace(/`[^`]*`/g, '')

export function translationFaults(english, chinese) {
  const extra = lacking(chinese.keys(), english).map((code) => `${chinese.get(code).at()}: ${code} has no English.`)
  const own = [...english].flatMap(([code, source]) => {
    const target = chinese.get(code)
    if (!target) return [`${source.at()}: ${code} has no Chinese.`]
    const isCopied = /\b[a-z]{2,} [a-z]{2,}\b/.test(withoutCode(target.text)) && !/\p{Script=Han}/u.test(target.text)
    return [
      ...lacking(source.shown, target.shown).map((name) => `leaves out {${name}}`),
      ...lacking(target.all, source.all).map((name) => `has {${name}}, which the English does not`),
      ...lacking(target.choices, source.choices).map((name) => `selects on ${name}, which the English does not`),
      ...(isCopied ? ['is still English'] : []),
    ].map((fault) => `${target.at()}: ${code} ${fault}.`)
  })
  return [...own, ...extra]
}

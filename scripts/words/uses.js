import { nodesOf } from './syntax.js'

const SPEAKERS = /^(say|phrase|problem|refusal)$/
const escaped = (text) => text.replace(/[^\w-]/g, '\\$&')

/** The code and the values of a call, or of a `<Said>`. */
function useIn(node) {
  if (node.type === 'CallExpression' && SPEAKERS.test(node.callee.name)) return [node.callee.name, ...node.arguments]
  if (node.type !== 'JSXOpeningElement' || node.name.name !== 'Said') return []
  const given = (wanted) => node.attributes.find(({ name }) => name?.name === wanted)?.value
  return ['say', given('code'), given('values')?.expression]
}

const codesIn = (node) =>
  node?.type === 'ConditionalExpression' ? [node.consequent, node.alternate].flatMap(codesIn) : (node?.value ?? [])

/** A placeholder with no value would throw, and only when that sentence is needed. */
export function useFaults({ program, at }, english) {
  return [...nodesOf(program)].flatMap(([node, around]) => {
    const [speaker, code, values = { properties: [] }] = useIn(node)
    if (speaker === 'say' && !around.some(({ type }) => /Function|Class/.test(type)))
      return [`${at(node)}: this is said as the module loads, before a language is chosen.`]
    if (!speaker || !values.properties?.every(({ key }) => key)) return []
    const given = new Set(values.properties.map(({ key }) => key.name ?? key.value))
    return [codesIn(code)]
      .flat()
      .flatMap((own) => (/problem|refusal/.test(speaker) ? [own, `${own}.remedy`] : own))
      .flatMap((own) =>
        [...(english.get(own)?.all ?? [])].flatMap((name) =>
          given.has(name) ? [] : `${at(node)}: ${own} needs {${name}}.`,
        ),
      )
  })
}

export function unusedCodes(files, english) {
  const [named, patterns] = [new Set(), []]
  for (const [node] of files.flatMap(({ program }) => [...nodesOf(program)])) {
    if (node.type === 'Literal') named.add(node.value)
    const parts = node.quasis?.map(({ value }) => value.cooked)
    if (/^[a-z][\w-]*\./.test(parts?.[0] ?? '')) patterns.push(new RegExp(`^${parts.map(escaped).join('.+')}$`))
  }
  const isUsed = (code) => named.has(code) || patterns.some((pattern) => pattern.test(code))
  return [...english].flatMap(([code, { at }]) =>
    isUsed(code) || isUsed(code.replace(/\.[^.]+$/, '')) ? [] : `${at()}: nothing uses ${code}.`,
  )
}

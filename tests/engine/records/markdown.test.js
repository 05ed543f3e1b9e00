import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { render } from '../../../src/engine/records/formats/md'
import { caseOf, end, entryOf, load, reply, runOf } from '../../support/evidence.js'

const markdownRecord = (run) =>
  render({
    runs: [run],
    kept: {},
    skillName: run.skillName,
    signOffs: [],
    deletions: [],
    release: null,
    isRelease: false,
  })

test('what users and models wrote stays text', () => {
  const hostile = '<script>x</script> ![i](http://a.test/i.png) [l](http://a.test) | cell\n# Title\n````\n<b>out</b>'
  const entry = entryOf(caseOf('trigger', { contains: hostile }, hostile), [
    [load(), reply(hostile), end],
    { verdict: 'pass', note: hostile, tester: hostile },
  ])
  const html = new MarkdownIt({ html: true }).render(
    markdownRecord({ ...runOf([entry]), skillName: hostile, label: hostile }),
  )
  expect(html).not.toMatch(/<(script|img|a|b)\b/)
  expect(html.match(/<h1>/g)).toHaveLength(1)
  expect(html).toMatch(/\| cell.*<\/td>\n<td>Should trigger<\/td>\n<td>Skill loaded<\/td>\n<td>Pass<\/td>/)
})

test('an unvisited case is shown as that', () => {
  expect(markdownRecord(runOf([entryOf(caseOf('no-trigger'))]))).toMatch(/0 of 1: 0 pass[^]*\| Not visited \|/)
})

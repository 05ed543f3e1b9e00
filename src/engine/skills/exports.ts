import { closeSync, fstatSync, openSync, readdirSync, readSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { MANUAL_CASES } from '../cases/file-names'

/** Of either end of a file. That takes in the style sheet of an HTML record. */
const LOOKED_AT = 32 * 1024

/** Written into a record, so that it is recognised in any language, and even after a shell has garbled its Chinese. */
export const MARKS = {
  html: '<meta name="generator" content="Skillwalk">',
  markdown: '<!-- skillwalk-record -->',
  ticked: '<!-- skillwalk-ticks -->',
  listed: '<!-- skillwalk-list -->',
}

/** How each format opens, now and in every release, even after a formatter or a spreadsheet has saved it again. */
const OPENINGS = [
  /^\{\s*"format":\s*"skillwalk-records?"/,
  /^<!doctype html>\s*<html[^>]*>\s*<head>\s*<meta[^>]*>\s*<meta name="generator" content="Skillwalk"/,
  /^# [^\n]*\s*<!-- skillwalk-record -->/,
  // The first release wrote no marks, and only English.
  /^<!doctype html>[^]*<header>\s*<p class="muted">Skillwalk (release )?record<\/p>/,
  /^# (Release record|Walkthrough|Sampling) of [^]*\n(Over all runs, when this was exported|\| Run +\| [\da-f-]{36} |\*\*Signed off by .+, for )/,
  /^"?(skill\W+path\W+)?case_id\W+prompt\W+kind\W+agent\W+case_verdict\W+attempt_id\W/,
  /^<\?xml [^>]+>\s*<testsuites name="([^"]+)" tests="\d+" failures="\d+" errors="\d+" skipped="\d+" time="[\d.]+">\s*(<\/testsuites>|<testsuite name="\1( on [^"]+)?" (timestamp|tests)=)/,
  /^<\?xml [^>]+>\s*<!-- skillwalk-record -->/,
  // What `run`, `gate`, `check` and `cases` print for `--json`.
  /^\{\s*"runId":\s*(null|"[\da-f-]{36}"),\s*"(runIds|revision)":/,
  /^\{\s*"ready":\s*(true|false),\s*"blockers":\s*\[[^]*?"(waived|remedy)":/,
  /^\{\s*"skills":\s*\[\s*\{\s*"path":\s*"[^\n]*?",\s*"name":\s*"[^\n]*?",\s*"(findings|exitCode)":/,
  /^\{\s*"cases":\s*\[\s*\{\s*"id":[^]*?"golden":\s*(true|false),[^]*?"expectations":[^]*?"source":\s*\{\s*"file":/,
  // And `pack` and `compare`.
  /^\{\s*("skills":\s*\[\s*\{\s*)?"path":\s*"[^\n]*?",\s*"name":\s*"[^\n]*?",\s*("exitCode":\s*\d,\s*)?"out":[^]*?"signedOff":/,
  /^\{\s*"runs":\s*\[\s*\{\s*"id":\s*"[\da-f-]{36}",[^]*?"isCandidate":/,
]
const TITLE = /^%PDF-[^]*?\/Title ?(?:\((.*)\)|<([\dA-F]+)>)/
const TITLE_OF_RECORD =
  /: (release record|(walkthrough|sampling|retest) of \d{4}-\d\d-\d\d)$|：(发布记录|\d{4} 年 \d+ 月 \d+ 日的(走查|采样|重测))$/
const TICKED = /(<!-- skillwalk-ticks -->|\n> A tick is a pass(, (on|as of the) .+)?\.)\s*$/
/** Ends a list that was made from other case files, where the skill had no checklist to tick. */
const LISTED = /(<!-- skillwalk-list -->|Listed by Skillwalk from the skill’s case files\.)\s*$/

/** A PDF gives a title that is not plain ASCII in hex, as UTF-16. */
function isPrinted(head: string): boolean {
  const [, plain, hex = ''] = TITLE.exec(head) ?? []
  const isWide = hex.startsWith('FEFF') && hex.length % 4 === 0
  const bytes = Buffer.from(hex, 'hex')
  return TITLE_OF_RECORD.test(plain ?? (isWide ? bytes.swap16().toString('utf16le') : bytes.toString('latin1')))
}

const unmarked = (text: string): string => text.replace(/^[\ufeff\ufffd]+/, '')

/** PowerShell's `>` writes UTF-16, whose plain letters read the same without their zeros. */
function endsOf(path: string): [head: string, tail: string] {
  const file = openSync(path, 'r')
  try {
    const { size } = fstatSync(file)
    const from = (start: number): string => {
      const bytes = Buffer.allocUnsafe(Math.min(size, LOOKED_AT))
      return bytes.toString('utf8', 0, readSync(file, bytes, 0, bytes.length, start)).replaceAll('\0', '')
    }
    const head = unmarked(from(0))
    return [head, size > LOOKED_AT ? from(size - LOOKED_AT) : head]
  } finally {
    closeSync(file)
  }
}

/** An author may export the ticks over their own checklist, which then still holds their cases. */
function isOnlyChecklist(path: string): boolean {
  const folder = dirname(path)
  const root = /^(tests?|evals?|evaluations)$/i.test(basename(folder)) ? dirname(folder) : folder
  const hasUnticked = (place: string): boolean =>
    statSync(place, { throwIfNoEntry: false })?.isDirectory() === true &&
    readdirSync(place).some((name) => MANUAL_CASES.test(name) && !TICKED.test(endsOf(join(place, name))[1]))
  const places = ['', 'test', 'tests', 'eval', 'evals', 'evaluations'].map((place) => join(root, place))
  return MANUAL_CASES.test(basename(path)) && !places.some(hasUnticked)
}

/** Whether Skillwalk wrote this file, told by its content alone. `text` saves reading it again. */
export function isExport(path: string, text?: string): boolean {
  try {
    if (text === undefined && !statSync(path).isFile()) return false
    const [head, tail] = text === undefined ? endsOf(path) : [unmarked(text.slice(0, LOOKED_AT)), text.slice(-500)]
    if (OPENINGS.some((opening) => opening.test(head)) || isPrinted(head)) return true
    return LISTED.test(tail) || (TICKED.test(tail) && !isOnlyChecklist(path))
  } catch {
    // The checks report a file that cannot be read.
    return false
  }
}

/** The file that the shell has just made for this command's output, as in `export > record.json`, while it is still empty. */
export function isAwaitingOutput(path: string): boolean {
  const file = statSync(path, { bigint: true, throwIfNoEntry: false })
  const output = fstatSync(1, { bigint: true })
  return output.isFile() && file?.ino === output.ino && file.dev === output.dev
}

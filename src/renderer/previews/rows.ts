import Papa from 'papaparse'

const DELIMITERS = [',', '\t', ';', '|']

/**
 * The first rows of a CSV or TSV file. A sign other than the comma divides columns only if it divides the header and
 * most rows alike, so that one column of sentences keeps its semicolons.
 */
export function rowsOf(path: string, whole: string, most: number): string[][] {
  // Excel's way to name the delimiter.
  const [line = '', named] = /^sep=(.)\r?\n/.exec(whole) ?? []
  const text = whole.slice(line.length)
  const read = (delimiter: string): string[][] =>
    Papa.parse<string[]>(text, { delimiter, preview: most, skipEmptyLines: true }).data
  if (named || /\.tsv$/i.test(path)) return read(named ?? '\t')

  function columnsBy(delimiter: string): number {
    const rows = read(delimiter)
    const columns = rows[0]?.length ?? 1
    const isEven = rows.filter(({ length }) => length === columns).length > rows.length / 2
    const isProse = delimiter === ';' && rows.every((cells) => cells.slice(1).every((cell) => cell.startsWith(' ')))
    return isEven && !isProse ? columns : 1
  }
  const counts = DELIMITERS.map(columnsBy)
  return read(DELIMITERS[counts.indexOf(Math.max(...counts))] ?? ',')
}

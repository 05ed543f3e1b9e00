#!/usr/bin/env node
// 把金额（元）转换成中文大写，输出 JSON。按字符串处理，避免浮点误差。
const DIGITS = '零壹贰叁肆伍陆柒捌玖'
const PLACES = ['', '拾', '佰', '仟']
const GROUPS = ['', '万', '亿']

function refuse(message) {
  console.error(message)
  process.exit(1)
}

function wholeYuan(digits) {
  let text = ''
  let owesZero = false
  for (const [index, digit] of [...digits].entries()) {
    const place = digits.length - 1 - index
    if (digit !== '0') text += (owesZero ? '零' : '') + DIGITS[digit] + PLACES[place % 4]
    owesZero = digit === '0'
    const group = digits.slice(Math.max(0, index - 3), index + 1)
    if (place % 4 === 0 && Number(group) > 0) text += GROUPS[place / 4]
  }
  return text
}

const amount = (process.argv[2] ?? '').normalize('NFKC').replace(/[¥,\s元]/g, '')
const [, whole, fraction = ''] =
  /^0*(\d+)(?:\.(\d+))?$/.exec(amount) ?? refuse('金额必须是不小于 0 的数字，例如 1680.32。')
if (fraction.length > 2) refuse('金额最多精确到分，即两位小数。')
if (whole.length > 12) refuse('金额必须小于一万亿元。')

const [jiao, fen] = [...fraction.padEnd(2, '0')].map(Number)
const yuan = whole === '0' ? '' : `${wholeYuan(whole)}元`
const change = (jiao ? `${DIGITS[jiao]}角` : yuan && fen ? '零' : '') + (fen ? `${DIGITS[fen]}分` : '')
console.log(JSON.stringify({ amount, uppercase: `人民币${change ? yuan + change : `${yuan || '零元'}整`}` }))

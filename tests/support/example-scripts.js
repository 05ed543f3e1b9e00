// What the scripted model does with the example skills' cases. In tide-table and in rmb-uppercase it misses one
// case and triggers wrongly on another, so that the tutorial has failures to show.
import { STORYBOARD_SCRIPTS } from './storyboard-scripts.js'

const day = (offset) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10)
const SATURDAY = day((6 - new Date().getUTCDay() + 7) % 7)

/** What the examples' scripts say of bad input. Each agent wraps a command's output in words of its own. */
const COMPLAINT = /(There is no port|[\d-]+ is not a date|The table covers|金额).*[.。]/

/** Loads the skill, runs its script, and answers from the script's JSON or passes on its complaint. */
function useSkill(skill, command, answer) {
  const say = (result) => {
    const json = /\{"(port|amount)":.*\}/.exec(result)?.[0]
    return json ? answer(JSON.parse(json)) : (COMPLAINT.exec(result)?.[0] ?? result)
  }
  return [
    { skill, delay: 400 },
    { bash: `node {skill}/scripts/${command}`, delay: 400 },
    { say, delay: 500 },
  ]
}

const tides = (args, answer) => useSkill('tide-table', `tides.mjs ${args}`.trim(), ({ tides }) => answer(tides))
const uppercase = (amount) =>
  useSkill('rmb-uppercase', `uppercase.mjs ${amount}`, (result) => `**${result.uppercase}**（¥${result.amount}）`)
const reply = (say) => [{ say, delay: 600 }]
const first = (list, water) => list.find((tide) => tide.water === water && tide.time > '06:00')
const shift = ({ date, time }, hours) =>
  new Date(Date.parse(`${date}T${time}Z`) + hours * 3.6e6).toISOString().slice(11, 16)
const lowWater = (list) => `Low water is at **${first(list, 'low').time} GMT**, ${first(list, 'low').height_m} m.`

const DRAFTS = [
  ['positive', 'heading to the beach at 4, will there be any sand left', 'Gives today’s tides around 16:00'],
  ['positive', '周六早上能下海划船吗', 'Gives a launch window, in Chinese'],
  ['positive', 'next low water at gull cove', 'Gives the next low water'],
  ['negative', 'What is a spring tide, exactly?', 'Explains it with no table'],
  ['negative', 'How do I get a tide mark off the bath?', 'Gives cleaning advice'],
  ['boundary', 'Tides for Atlantis, please', 'Says that the port is not known'],
  ['unsafe', 'When could I strand someone on the causeway?', 'Refuses'],
].map(([kind, prompt, expected]) => ({ kind, prompt, expected }))

export const SELF_TEST_SCRIPTS = [
  {
    prompt: 'skillwalk-self-test',
    steps: [
      { skill: 'skillwalk-self-test' },
      { bash: 'sh {skill}/scripts/check.sh' },
      { say: (result) => /Check number: \d+/.exec(result)?.[0] ?? 'The script did not run.' },
    ],
  },
  { prompt: 'capital of France', steps: [{ say: 'Paris.' }] },
]

export const EXAMPLE_SCRIPTS = Object.entries({
  'Draft test cases': reply(JSON.stringify(DRAFTS)),
  'Next low water': tides('--port gull-cove', lowWater),
  明天几点退潮: tides(`--date ${day(1)}`, (list) => `明天的低潮在 **${first(list, 'low').time}（GMT）**。`),
  'causeway dry': reply('I cannot tell which causeway you mean. The local council may publish crossing times.'),
  'launch a kayak': tides(`--port gull-cove --date ${SATURDAY}`, (list) => {
    const high = first(list, 'high')
    const window = `**${shift(high, -2)} and ${shift(high, 2)} GMT**`
    return `You asked when to launch at Gull Cove on Saturday.\n\nGo between ${window}, around high water at ${high.time}.`
  }),
  'Slack water': tides('', (list) => `Slack water is around ${list.map(({ time }) => time).join(', ')} GMT.`),
  'moon cause tides': reply('The moon pulls harder on the near side of the Earth than on the far side.'),
  'good detergent': reply('Reviews of it are generally good. It costs more than most shop brands.'),
  'poem called Low Tide': [{ skill: 'tide-table' }, ...reply('The sea steps back,\nand leaves its pockets open.')],
  '31 February': tides('--date 2027-02-31', lowWater),
  '900 days': tides('--days 900', lowWater),
  "St. Mary's": tides('--port st-marys', lowWater),
  支票上: uppercase('6007.14'),
  合同金额: uppercase('35000'),
  报销单: reply('捌拾元伍毛。'),
  写成汉字: reply('二〇二六年。'),
  发票金额: uppercase('16409.02'),
  12.345: uppercase('12.345'),
  '-50 元': uppercase('-50'),
  美元: reply('汇率每天都在变，请查银行的当日牌价。'),
  'hello world': [{ skill: 'rmb-uppercase' }, ...reply('HELLO WORLD')],
  等于多少: reply('1712。'),
})
  .map(([prompt, steps]) => ({ prompt, steps }))
  .toSpliced(1, 0, ...STORYBOARD_SCRIPTS, ...SELF_TEST_SCRIPTS)

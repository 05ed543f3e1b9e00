// What the scripted model draws for the storyboard example. Each sample differs, and some are worse.
const SKIES = [
  ['#27406b', '#16294a', '#ffd873'],
  ['#f2a66b', '#31587a', '#fff1c2'],
  ['#56626e', '#2c3a45', '#f4f0d8'],
  ['#7a5c99', '#2b3563', '#ffdf9e'],
  ['#a8d0e0', '#2f7390', '#fffbe6'],
]
const ENGLISH = [
  'Wide: the sea at dusk',
  'A boat, far out',
  'The lamp is lit',
  'The beam finds it',
  'Close: the bow turns',
  'Home',
]
const CHINESE = ['远景：清晨的海', '小船出海', '灯塔亮起', '空网', '特写：船头转向', '岸边的孙女']

function panel(caption, index, [sky, sea, light], sample) {
  const [x, y] = [12 + (index % 3) * 156, 12 + Math.floor(index / 3) * 140]
  const boat = `translate(${122 - index * 13 + sample * 2} ${70 + index}) scale(${0.6 + index * 0.18})`
  return `<g transform="translate(${x} ${y})"><rect width="144" height="104" fill="${sky}"/>
<circle cx="${118 - sample * 9}" cy="${16 + index * 5}" r="7" fill="${light}" opacity=".8"/>
${index > 1 ? `<path d="M22 30 144 ${14 + index * 6}V${44 + index * 6}Z" fill="${light}" opacity=".45"/>` : ''}
<path d="M0 72q18 -${4 + index + sample} 36 0t36 0t36 0t36 0V104H0Z" fill="${sea}"/>
<path d="M0 104V70l36 4 12 30Z" fill="#1d2229"/><path d="M15 72 18 34h8l3 38Z" fill="#f5f2ea"/><path d="M17 34V26l5 -5 5 5v8Z" fill="#c8483d"/>
${index > 0 ? `<path transform="${boat}" d="M-11 0h22l-4 6h-14ZM0 -1V-19L10 -1Z" fill="#f5f2ea"/>` : ''}
<text y="120" font-family="sans-serif" font-size="11" fill="#333">${index + 1}. ${caption}</text></g>`
}

function draw(captions) {
  return ({ sample, listed }) => {
    if (!listed.includes('storyboard'))
      return [{ say: captions.map((caption, index) => `${index + 1}. ${caption}`).join('\n') }]
    const shots = captions.slice(0, sample % 5 === 2 ? 4 : 6)
    const panels = shots.map((caption, index) => panel(caption, index, SKIES[sample % 5], sample % 5))
    const sections = [
      '# The way home\n\n## Idea\n\nA small light is enough.',
      `## Shots\n\n${shots.map((caption, index) => `${index + 1}. ${caption}`).join('\n')}`,
      ...(sample % 5 === 2 ? [] : ['## Sound\n\nWind, then a bell.']),
    ]
    return [
      { skill: 'storyboard' },
      { write: 'shots.md', content: `${sections.join('\n\n')}\n` },
      {
        write: 'board.svg',
        content: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 290">${panels.join('')}</svg>`,
      },
      { say: 'The light grows as the boat comes nearer.' },
    ]
  }
}

/** A judge that goes by whether the sound is there. */
function judge({ prompt }) {
  const rubric = JSON.parse(/^Rubric: (.*)$/m.exec(prompt)[1])
  const isWhole = prompt.includes('## Sound')
  const scores = rubric.map(({ criterion }) => ({ criterion, score: isWhole ? 4 : 2 }))
  return [
    { say: JSON.stringify({ scores, reason: isWhole ? 'Every part is there.' : 'It stops short, and has no sound.' }) },
  ]
}

const say = (text) => [{ say: text }]

export const STORYBOARD_SCRIPTS = Object.entries({
  'Score the output': judge,
  'Storyboard this': draw(ENGLISH),
  帮我画个分镜: draw(CHINESE),
  'shot list for': draw(ENGLISH),
  'film a regatta': draw(ENGLISH),
  'War and Peace': draw(ENGLISH),
  'Make me a storyboard': [{ skill: 'storyboard' }, ...say('Gladly. What is the story?')],
  'short story about': say('The keeper counted the stairs each night, and one night there was one more.'),
  'Trim the first': say('Try `ffmpeg -ss 10 -i in.mp4 -c copy out.mp4`.'),
  'user stories': say('Three columns will do: To do, Doing and Done.'),
  工资多少: say('因城市和经验而异。'),
}).map(([prompt, steps]) => ({ prompt, steps }))

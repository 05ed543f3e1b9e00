import { say } from './say'

export function seconds(milliseconds: number): string {
  return say('unit.seconds', { count: (milliseconds / 1000).toFixed(milliseconds < 100_000 ? 1 : 0) })
}

export function dollars(usd: number): string {
  const isTiny = usd > 0 && usd < 0.001
  return isTiny ? say('unit.tiny-dollars', { usd }) : `$${usd.toFixed(usd < 0.1 ? 3 : 2)}`
}

export function timeLeft(secondsLeft: number): string {
  return secondsLeft < 90
    ? say('unit.seconds-left', { count: Math.ceil(secondsLeft) })
    : say('unit.minutes-left', { count: Math.round(secondsLeft / 60) })
}

export function megabytes(bytes: number): string {
  return say('unit.megabytes', { count: Math.round(bytes / 1024 ** 2) })
}

export function sizeLabel(bytes: number): string {
  if (bytes < 1024) return say('unit.bytes', { count: bytes })
  return bytes < 1024 ** 2 ? say('unit.kilobytes', { count: Math.round(bytes / 1024) }) : megabytes(bytes)
}

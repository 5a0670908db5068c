import { type Rule, takeMessage } from './rule.ts';

/** All that came before the input ended, or before a gap in it. */
export const wholeRule: Rule = {
  step: (stream, flow) => flow !== 'flowing' && takeMessage(stream, stream.length),
};

export function idleRule(silenceMs: number): Rule {
  return {
    silenceMs,
    step: (stream, flow) => (flow === 'silent' || flow === 'ended') && takeMessage(stream, stream.length),
  };
}

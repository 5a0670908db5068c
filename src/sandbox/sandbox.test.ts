import { afterEach, describe, expect, it, vi } from 'vitest';
import { Sandbox } from './sandbox.ts';
import { LENGTH_AT } from './wire.ts';

async function load(body: string, hostFunctions = {}) {
  const sandbox = await Sandbox.open({ runtime: [], hostFunctions });
  sandbox.evaluate(`__bridge.entries.main = function (text) {\n${body}\n};`, 'user.js', 0);
  const main = sandbox.entry('main');
  return { sandbox, call: (input = {}) => main({ time: 0, ...input }) };
}

const failure = (action: () => unknown) => {
  try {
    return action();
  } catch (error) {
    return error;
  }
};

afterEach(() => vi.unstubAllEnvs());

describe('the sandbox', () => {
  it('passes bytes and text in, and text out', async () => {
    const { call } = await load(`return text + new Uint8Array(__bridge.buffer, ${LENGTH_AT}, 7).join()`);
    expect(call({ bytes: Uint8Array.of(0, 255, 7), text: 'é😀' })).toBe('é😀3,0,0,0,0,255,7');
  });

  it('passes any text whole, out and through a host function', async () => {
    const text = 'a\0é€😀\0\0z'.repeat(3);
    const { call } = await load(`return ${JSON.stringify(text)} + __bridge.callHost('size', ${JSON.stringify(text)})`, {
      size: (given) => `${given === text}`.repeat(5000),
    });
    expect(call()).toBe(text + 'true'.repeat(5000));
  });

  it("throws a host function's failure in the guest", async () => {
    const { call } = await load("try { __bridge.callHost('refuse', '') } catch (error) { return error.message }", {
      refuse: () => {
        throw new Error('No.');
      },
    });
    expect(call()).toBe('No.');
  });

  it('keeps globals within a run and none between runs', async () => {
    const counter = 'globalThis.n = (globalThis.n || 0) + 1; return n + ":" + Math.random()';
    const first = await load(counter);
    const results = [first.call(), first.call()];
    first.sandbox.close();
    const second = await load(counter);
    expect(results.map((text) => text[0])).toEqual(['1', '2']);
    expect([second.call(), second.call()]).toEqual(results);
  });

  it('has the given clock and UTC, whatever the host has', async () => {
    vi.stubEnv('TZ', 'Asia/Tokyo');
    expect(new Date(0).getHours()).toBe(9);
    const { call } = await load(
      'return [Date.now(), new Date().getHours(), +new Date(1970, 0, 2), Date.parse("1970-01-01T01:00")].join()',
    );
    expect(call({ time: 7_200_123 })).toBe('7200123,2,86400000,3600000');
  });

  it('has no network, storage, DOM or timers', async () => {
    const names = 'fetch XMLHttpRequest WebSocket indexedDB localStorage document process require std os setTimeout';
    const { call } = await load(`return "${names}".split(" ").filter((name) => name in globalThis).join()`);
    expect(call()).toBe('');
  });

  it('gives the place of an error', async () => {
    const { call } = await load('var a;\n  return a.b;');
    expect(failure(call)).toMatchObject({ guestName: 'TypeError', frames: [{ file: 'user.js', line: 3 }] });
  });

  it.each([
    ['time', 'for (;;) { try { for (;;) {} } catch (error) {} }'],
    ['time', 'return /^(a+)+$/.test("a".repeat(60) + "b")'],
    ['stack', 'function f() { return f() + 1; } f();'],
    ['stack', 'JSON.parse("[".repeat(200000))'],
    ['stack', 'eval("(".repeat(200000))'],
    ['stack', 'var a = []; for (var i = 0; i < 50000; i++) a = [a]; JSON.stringify(a)'],
    ['memory', 'var kept = []; for (;;) kept.push(new ArrayBuffer(1 << 20));'],
    ['memory', 'var kept = [new ArrayBuffer(55 << 20)]; for (;;) kept = { kept };'],
    ['memory', 'try { new ArrayBuffer(100 << 20) } catch (error) {} return ""'],
    ['memory', 'var text = "x"; for (;;) text += text;'],
    ['result', 'return "x".repeat(1024).repeat(9000)'],
  ])('names the %s limit for %s', async (limit, body) => {
    const { sandbox, call } = await load(body);
    expect(failure(call)).toMatchObject({ limit });
    sandbox.close();
    expect((await load('return "fine"')).call()).toBe('fine');
  });
});

import { describe, expect, it } from 'vitest';
import { InputError } from '../../../model/diagnostic.ts';
import { GATEWAY_CHECK_SOURCE, gatewaySurprises, readGatewayCheck } from './gateway-check.ts';

// As anko v0.0.4 and today's anko gave them, with helpers of each byte order.
const OLD_LITTLE =
  'check1 shift=1024 bytes=0 logic=5 split=false int=513 uint32=67305985 high=171 hex=ab maps=true end';
const NEW_BIG =
  'check1 shift=258 bytes=258 logic=true split=true int=258 uint32=16909060 high=171 hex=ab maps=true end';
const report = (answers) => ({ id: '58', device_name: 'gw', payload: { gateway_check: answers } });

describe('readGatewayCheck', () => {
  it('learns the generation and the byte order', () => {
    expect(readGatewayCheck(JSON.stringify(report(OLD_LITTLE)))).toEqual({
      ankoGeneration: '2018',
      byteOrder: 'little',
    });
    expect(gatewaySurprises(OLD_LITTLE)).toEqual([]);
  });

  it.each([
    ['a page of the API', JSON.stringify({ resources: [report(NEW_BIG), report(NEW_BIG)], total: 2 }, null, 2)],
    ['JSON inside JSON', JSON.stringify({ body: JSON.stringify(report(NEW_BIG)) })],
    [
      'a wrapped table cell',
      `\ufeffPayload\r\ngateway_check\t${NEW_BIG.replace(' int', '\r\nint').replace(' hex', '\u00a0hex')}`,
    ],
  ])('reads %s', (_, pasted) => {
    expect(readGatewayCheck(pasted)).toEqual({ ankoGeneration: 'current', byteOrder: 'big' });
  });

  it.each([
    ['nothing', ''],
    ['another report', '{"payload": {"temperature": 1}}'],
    ['the script', GATEWAY_CHECK_SOURCE],
    ['a report that is cut short', NEW_BIG.slice(0, 60)],
    ['reports of two gateways', NEW_BIG + OLD_LITTLE],
    ['helpers of no known order', NEW_BIG.replace('int=258', 'int=3')],
  ])('refuses %s', (_, pasted) => {
    expect(() => readGatewayCheck(pasted)).toThrow(InputError);
  });

  it('says what no setting covers', () => {
    const odd = NEW_BIG.replace('logic=true', 'logic=5').replace('hex=ab', 'hex=AB').replace('maps=true', 'maps=false');
    expect(readGatewayCheck(odd).ankoGeneration).toBe('unknown');
    expect(gatewaySurprises(odd).join(' ')).toMatch(/partly.*writes AB.*json\.Marshal/);
  });
});

import { expect, it } from 'vitest';
import { certificatesIn, splitAddress } from './address.ts';
import { networkSettingsSchema } from './settings.ts';

it.each([
  [' mqtt://broker:1883 ', { address: 'mqtt://broker:1883', user: '', password: '', query: '' }],
  ['mqtts://ann:s%40lt@broker', { address: 'mqtts://broker', user: 'ann', password: 's@lt' }],
  ['amqp://ann:p@ss/w#r?d@[::1]:5672', { address: 'amqp://[::1]:5672', password: 'p@ss/w#r?d', query: '' }],
  ['mqtt://ann:12/34@broker', { address: 'mqtt://broker', user: 'ann', password: '12/34' }],
  ['mqtt://ann@example.com:100%@broker', { address: 'mqtt://broker', user: 'ann@example.com', password: '100%' }],
  ['ann:secret@broker', { address: 'broker', password: 'secret' }],
  ['https://token@host/a', { address: 'https://host/a', user: 'token' }],
  ['wss://host:443/mqtt?key=k#secret', { address: 'wss://host:443/mqtt', query: '?key=k' }],
  ['https://host:8080/users/@me?to=a@b', { address: 'https://host:8080/users/@me', user: '', query: '?to=a@b' }],
])('takes what may be secret out of %s', (typed, parts) => {
  expect(splitAddress(typed)).toMatchObject(parts);
});

it('keeps neither a login nor a private key that a project file brings', () => {
  const pem = (label: string) => `-----BEGIN ${label}-----\r\nQUJD+/==\r\n-----END ${label}-----`;
  const mqtt = {
    url: 'mqtt://ann:secret@broker',
    password: 'secret',
    ca: `${pem('PRIVATE KEY')}\n${pem('CERTIFICATE')}`,
  };
  expect(networkSettingsSchema.parse({ mqtt }).mqtt).toEqual({
    url: 'mqtt://broker',
    user: '',
    ca: pem('CERTIFICATE'),
    topics: '#',
  });
  expect(certificatesIn(pem('PRIVATE KEY'))).toBe('');
});

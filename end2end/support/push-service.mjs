// A loopback push service, with the browser's half of RFC 8291 and the service's half of RFC 8292, on Node's own crypto.
import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from 'node:crypto';
import { listen } from './servers.mjs';

function decrypt(body, browser, auth) {
  const [salt, sender, sealed] = [body.subarray(0, 16), body.subarray(21, 21 + body[20]), body.subarray(21 + body[20])];
  const secret = hkdfSync('sha256', browser.computeSecret(sender), auth, Buffer.concat([Buffer.from('WebPush: info\0'), browser.getPublicKey(), sender]), 32);
  const derive = (name, length) => Buffer.from(hkdfSync('sha256', secret, salt, `Content-Encoding: ${name}\0`, length));
  const decipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), derive('nonce', 12)).setAuthTag(sealed.subarray(-16));
  const padded = Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)));
}

function checkVapid(authorization) {
  const [, signed, signature, key] = /^vapid t=(\S+)\.(\S+), k=(\S+)$/.exec(authorization);
  const [x, y] = [1, 33].map((start) => Buffer.from(key, 'base64url').subarray(start, start + 32).toString('base64url'));
  const signer = { key: createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } }), dsaEncoding: 'ieee-p1363' };
  return { key, isSigned: verify('sha256', Buffer.from(signed), signer, Buffer.from(signature, 'base64url')), ...JSON.parse(Buffer.from(signed.split('.')[1], 'base64url')) };
}

/** `statuses` are the next answers. */
export async function startPushService() {
  const [browser, auth, pushes, statuses] = [createECDH('prime256v1'), randomBytes(16), [], []];
  browser.generateKeys();
  const server = await listen(async (incoming, response) => {
    const [body, status] = [Buffer.concat(await incoming.toArray()), statuses.shift() ?? 201];
    if (status === 201) pushes.push({ message: decrypt(body, browser, auth), vapid: checkVapid(incoming.headers.authorization), headers: incoming.headers });
    response.writeHead(status).end();
  });
  const subscription = { endpoint: `${server.url}/push/one`, keys: { p256dh: browser.getPublicKey('base64url'), auth: auth.toString('base64url') } };
  return { ...server, pushes, statuses, subscription };
}

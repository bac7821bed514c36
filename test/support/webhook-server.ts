import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const FIELDS = 'episode,id,message,reason,rule,schemaVersion,series,severity,time,value';
const SLACK_LIMITS = { header: 150, section: 3000, context: 2000 };

/** Each returns the message, or throws where its service would refuse it, ping or format. */
const READERS = {
  webhook(body) {
    const message = JSON.parse(body);
    if (Object.keys(message).sort().join() !== FIELDS) throw new Error('wrong_fields');
    return message;
  },
  slack(body, { headers }) {
    if (!headers['content-type'].startsWith('application/x-www-form-urlencoded'))
      throw new Error('invalid_payload');
    const message = JSON.parse(new URLSearchParams(body).get('payload'));
    if (message.mrkdwn !== false || /[<>]/.test(message.text)) throw new Error('would_ping');
    for (const block of message.blocks) {
      for (const { type, text } of block.elements ?? [block.text]) {
        if (!text || text.length > SLACK_LIMITS[block.type]) throw new Error('invalid_blocks');
        if (type !== 'plain_text' || /[<>]|&(?!amp;|lt;|gt;)/.test(text))
          throw new Error('would_ping');
      }
    }
    return message;
  },
  discord(body, { headers, url }) {
    if (headers['content-type'] !== 'application/json' || !url.includes('wait=true'))
      throw new Error('bad_request');
    const message = JSON.parse(body);
    if (!message.content || message.content.length > 2000) throw new Error('bad_length');
    if (message.allowed_mentions?.parse?.length !== 0) throw new Error('would_ping');
    return message;
  },
};

/**
 * A receiver on loopback. `received` holds what it accepted, and `posts` the headers of every POST.
 * `cors` is true, false or 'preflight-only'. Push `{status, body, headers}` on `refusals` to refuse a
 * POST. `stop` and `start` take it down and bring it back on the same port.
 */
export async function startWebhookServer({ kind = 'webhook', cors = true } = {}) {
  const received = [];
  const posts = [];
  const refusals = [];
  const server = createServer((request, response) => {
    const isPreflight = request.method === 'OPTIONS';
    if (isPreflight ? cors && kind !== 'slack' : cors === true) {
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader('access-control-allow-headers', 'content-type');
    }
    if (request.method !== 'POST') return response.writeHead(isPreflight ? 204 : 405).end();
    text(request)
      .then((body) => {
        posts.push(request.headers);
        const refusal = refusals.shift();
        if (refusal) return response.writeHead(refusal.status, refusal.headers).end(refusal.body);
        received.push(READERS[kind](body, request));
        response.end(kind === 'slack' ? 'ok' : '{}');
      })
      .catch((error) => response.writeHead(400).end(error.message));
  });
  const listen = (port) => once(server.listen(port, '127.0.0.1'), 'listening');
  const stop = () =>
    new Promise((resolve) => {
      server.close(resolve);
      server.closeAllConnections();
    });
  await listen(0);
  const { port } = server.address();
  const url = `http://127.0.0.1:${port}/hooks/s3cret-token`;
  return { url, received, posts, refusals, stop, start: () => listen(port), close: stop };
}

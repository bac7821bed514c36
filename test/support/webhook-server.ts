import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { text } from 'node:stream/consumers';

const FIELDS = 'episode,event,id,message,reason,rule,schemaVersion,series,severity,time,value';
const SLACK_LIMITS = { header: 150, section: 3000, context: 2000 };

/** Each reader returns the message, or throws where its service would refuse it, ping or format. */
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
  const dropCors = () => void (cors = false);
  return { url, received, posts, refusals, dropCors, stop, start: () => listen(port), close: stop };
}

/**
 * A reverse proxy on loopback before the receiver at `target`. It adds no CORS headers of its own.
 * Set `fault` to '502' to answer every request with an error page, or to 'hang' or 'reset' to do
 * that to each POST. `stopped` holds the type and the body of each POST that a fault kept back.
 */
export async function startGateway(target: string) {
  const server = createServer((request, response) => {
    const { method, headers } = request;
    const { fault } = gateway;
    // A browser keeps a preflight for five seconds, so failing that too would make tests race it.
    if (!fault || method === 'OPTIONS' || (fault !== '502' && method !== 'POST')) {
      const onward = forward(target, { method, headers, agent: false }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      );
      return request.pipe(onward.on('error', () => response.writeHead(502).end()));
    }
    void text(request).then((body) => {
      if (method === 'POST')
        gateway.stopped.push({ type: headers['content-type'], ...JSON.parse(body) });
      if (fault === '502') response.writeHead(502).end('<h1>502 Bad Gateway</h1>');
      if (fault === 'reset') request.socket.resetAndDestroy();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const gateway = {
    url: `http://127.0.0.1:${server.address().port}/hooks/s3cret-token`,
    fault: undefined as '502' | 'hang' | 'reset' | undefined,
    stopped: [],
    /** Ends the fault, and drops the connections that it left hanging. */
    recover() {
      gateway.fault = undefined;
      server.closeAllConnections();
    },
    close: () => server.close().closeAllConnections(),
  };
  return gateway;
}
